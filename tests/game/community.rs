use crate::staff::ranks;

#[test]
fn boards_news_and_the_message_of_the_day_outlast_a_crash() {
    ranks().play(
        "Pat> board post general Lost: one boot
        Pat> @
        There is no text yet.
        Pat> Left, {red}brown.
        Pat> @
        That is post 1
        Pat> board post news Free gold
        Only the staff
        Mod> board post staff Secrets
        Mod> hush
        Mod> @
        Mod> board post news Opening
        Mod> Today!
        Mod> @
        Mod> setmotd Mind the tide.
        crash
        Pat: Mind the tide. You have 1 unread news item.
        Pat> news
        Opening (from Mod ... Today!
        Pat> board read 2
        There is no post 2.
        Bill> board
        news 1 1 general 1 1 trade 0 0 staff 1 1
        Bill> board read 1
        Left, {red}brown.
        Bill> board remove 1
        That post is Pat's.
        Mod> board remove 1
        crash
        Pat:
        ! unread
        Pat> board general
        is bare",
    );
}

#[test]
fn mail_reaches_the_offline_and_cannot_flood_them() {
    let mut mud = ranks();
    mud.play("Pat> quit\nBill> mail nobody\nThere is no character called Nobody.");
    mud.play(&"Bill> mail pat Eels\nBill> Come at dusk.\nBill> @\nis sent\n".repeat(5));
    mud.play(
        "Bill> mail pat
        has 5 unread letters from you
        crash
        Pat: You have 5 unread letters.
        Pat> mail read
        Eels (from Bill ... Come at dusk.
        Pat> mail delete 1
        Pat> mail read 5
        no such letter
        Pat> ignore mod
        Pat> mail
        4 ... (new) Eels",
    );
}

#[test]
fn reports_are_listed_closed_and_answered() {
    ranks().play(
        "Pat> typo 'fense'
        Mod: [wiznet] Pat has filed report 1
        Pat> idea more eels
        crash
        Pat> quit
        Bill> reports typo
        1 typo Pat 9900 'fense'
        ! eels
        Bill> reports close 1 Mended.
        Bill> reports close 1
        No open report
        wait 1
        crash
        Pat> mail read
        Your typo report ... Mended.",
    );
}

#[test]
fn each_kind_of_report_is_filed_as_its_kind_with_its_room() {
    ranks().play(
        "Pat> bug The hatch sticks.
        That is report 1
        Pat> north
        Pat> typo 'saking'
        That is report 2
        Pat> idea Owls.
        That is report 3
        Pat> bug
        Usage: bug TEXT
        Bill> reports
        1 bug Pat 9900 The hatch sticks. 2 typo Pat 9901 'saking' 3 idea Pat 9901 Owls.",
    );
}

#[test]
fn the_message_of_the_day_is_set_read_and_cleared_and_note_is_the_boards() {
    ranks().play(
        "Mod> setmotd Mind the tide.
        The message of the day is set.
        Pat> motd
        Mind the tide.
        Mod> setmotd none
        There is now no message of the day.
        Pat> motd
        There is no message of the day.
        Pat> note post general Eels
        Pat> Fresh today.
        Pat> @
        Bill> note read
        Eels (from Pat ... Fresh today.",
    );
}
