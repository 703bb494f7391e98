use proptest::prelude::*;

use super::*;
use crate::text::{Asks, Flaw, Input, MAX_LINE, Style};

const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;

fn opened() -> Terminal {
    let mut terminal = Terminal::new();
    terminal.outgoing().clear();
    terminal
}

fn feed(terminal: &mut Terminal, bytes: &[u8]) -> Vec<Received> {
    bytes.iter().filter_map(|&byte| terminal.receive(byte)).collect()
}

fn line(text: &str, flaw: Option<Flaw>) -> Received {
    Received::Line(Input { line: text.into(), flaw })
}

fn prompt(terminal: &mut Terminal, text: &str, secret: bool) -> Vec<u8> {
    let asks = if secret { Asks::Password } else { Asks::Command };
    terminal.show(&Output::Prompt(Prompt::new(text, asks)));
    std::mem::take(terminal.outgoing())
}

#[test]
fn every_line_ending_ends_one_line() {
    let expected = ["a", "b", "c", "d", "", "e"].map(|text| line(text, None));
    assert_eq!(feed(&mut opened(), b"a\r\nb\r\0c\nd\r\r\ne\n"), expected);
}

#[test]
fn backspace_erases_a_whole_character() {
    assert_eq!(feed(&mut opened(), "\x08café\x7fe漢\x08\n".as_bytes()), [line("cafe", None)]);
}

#[test]
fn flawed_lines_say_what_was_wrong() {
    let mut terminal = opened();
    assert_eq!(feed(&mut terminal, b"a\x1b[31mb\x1b[A\x07\n"), [line("ab", Some(Flaw::ControlCodes))]);
    assert_eq!(feed(&mut terminal, "a\u{9b}\u{202e}b\n".as_bytes()), [line("ab", Some(Flaw::ControlCodes))]);
    assert_eq!(feed(&mut terminal, b"caf\xe9\n"), [line("café", Some(Flaw::NotUtf8))]);
    let long = [vec![b'x'; MAX_LINE + 1], b"\nok\n".to_vec()].concat();
    assert_eq!(feed(&mut terminal, &long), [line("", Some(Flaw::TooLong)), line("ok", None)]);
}

#[test]
fn window_size_undoes_doubling_and_is_clamped() {
    let sizes = feed(&mut opened(), b"\xff\xfa\x1f\x00\xff\xff\x00\x28\xff\xf0\xff\xfa\x1f\x00\x01\x00\x00\xff\xf0");
    let resized = |width, height| Received::Notice(Notice::Resized(Window { width, height }));
    assert_eq!(sizes, [resized(255, 40), resized(20, 24)]);
}

#[test]
fn subnegotiations_never_leak_into_a_line() {
    let huge =
        [b"\xff\xfa\x18".to_vec(), vec![b'x'; 20_000], b"\xff\xf0a\xff\xfa\x18junk\xff\xf1b\n".to_vec()].concat();
    assert_eq!(feed(&mut opened(), &huge), [line("ab", None)]);
}

#[test]
fn passwords_stay_hidden_though_the_client_never_acknowledges() {
    let mut terminal = opened();
    for _ in 0..2 {
        assert!(prompt(&mut terminal, "Password: ", true).starts_with(&[IAC, WILL, option::ECHO]));
        feed(&mut terminal, &[IAC, DO, option::ECHO, b'x', b'\n']);
        assert_eq!(prompt(&mut terminal, "Again: ", true), b"\r\nAgain: \xff\xf9");
        assert_eq!(prompt(&mut terminal, "> ", false), b"\r\n\xff\xfc\x01> \xff\xf9");
        feed(&mut terminal, b"\n");
    }
}

#[test]
fn prompts_end_in_eor_once_agreed_and_interruptions_start_a_new_line() {
    let mut terminal = opened();
    feed(&mut terminal, &[IAC, DO, option::END_OF_RECORD]);
    assert_eq!(prompt(&mut terminal, "> ", false), b"> \xff\xef");
    terminal.show(&Style::Bad.on("Ow\x1b.").into());
    terminal.show(&Output::Display(Display { colour: false, ..Display::default() }));
    terminal.show(&Style::Bad.on("Ow.").into());
    assert_eq!(*terminal.outgoing(), b"\r\n\x1b[1;31mOw.\x1b[0m\r\nOw.\r\n");
}

#[test]
fn unasked_options_are_refused_each_time() {
    let mut terminal = opened();
    feed(&mut terminal, &[IAC, DO, 1, IAC, DO, 3, IAC, 244, IAC, DO, 6, IAC, DO, 6]);
    assert_eq!(*terminal.outgoing(), [IAC, WONT, 1, IAC, WONT, 3, IAC, WONT, 6, IAC, WONT, 6]);
}

#[test]
fn an_option_that_the_client_has_turned_off_can_be_turned_on_again() {
    let mut terminal = opened();
    let subscribed = [Received::Notice(Notice::Subscribed)];
    assert_eq!(feed(&mut terminal, &[IAC, DO, option::GMCP]), subscribed);
    for _ in 0..MOST_SWITCHES_OFF {
        assert_eq!(feed(&mut terminal, &[IAC, DONT, option::GMCP, IAC, DO, option::GMCP]), subscribed);
        assert_eq!(std::mem::take(terminal.outgoing()), [IAC, WONT, option::GMCP, IAC, WILL, option::GMCP]);
    }
    assert_eq!(feed(&mut terminal, &[IAC, DONT, option::GMCP, IAC, DO, option::GMCP]), []);
    assert_eq!(*terminal.outgoing(), [IAC, WONT, option::GMCP, IAC, WONT, option::GMCP]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn negotiation_ends_with_a_client_that_answers_everything(
        opening in prop::collection::vec((WILL..=DONT, prop::sample::select(vec![1u8, 3, 25, 31, 201])), 0..20),
    ) {
        let mut terminal = Terminal::new();
        feed(&mut terminal, &opening.iter().flat_map(|&(verb, option)| [IAC, verb, option]).collect::<Vec<_>>());
        for _ in 0..2 * MOST_SWITCHES_OFF + 5 {
            let sent = std::mem::take(terminal.outgoing());
            let agree = |verb| if verb < DO { verb + 2 } else { verb - 2 };
            let mut decoder = Decoder::default();
            for frame in sent.into_iter().filter_map(|byte| decoder.push(byte)) {
                if let Frame::Negotiation(verb, option) = frame {
                    feed(&mut terminal, &[IAC, agree(verb as u8), option]);
                }
            }
        }
        prop_assert!(terminal.outgoing().is_empty());
    }

    #[test]
    fn no_bytes_make_a_line_with_control_characters(bytes in prop::collection::vec(any::<u8>(), 0..600)) {
        for received in feed(&mut opened(), &bytes) {
            prop_assert!(!matches!(received, Received::Line(input) if input.line.contains(char::is_control)));
        }
    }
}
