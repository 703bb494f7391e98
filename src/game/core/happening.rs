//! What the engine tells features. It does not know who listens.

use super::talk::Forum;
use super::votes::Vote;
use super::writing::Writing;
use super::{Game, Scene, Thing};
use crate::area::ZoneId;
use crate::rules::share::Contribution;
use crate::rules::{Element, Gold, PlayerName, Vnum};
use crate::world::{CharId, ItemId, RoomId, VaultId};

/// Something that has happened, or is just about to.
#[derive(Clone, Copy)]
pub enum Happening<'a> {
    // The game itself.
    /// The saves have been restored, and each zone has had its first reset.
    Started,
    /// The areas have been loaded again.
    Reloaded,
    /// An event has been dealt with, and prompts are about to be sent. It is the time to send state that has changed.
    EventEnding,
    /// A commit is about to be made. It is the last chance to put something in it.
    Committing,
    /// The game is about to be saved for the last time, for a shutdown or a copyover.
    Stopping,
    /// A game hour has begun.
    HourStruck(u32),
    /// A player is in the zone, so what lives there should stir.
    ZoneWoken(ZoneId),

    // Coming and going. A login brings `Greeted`, `Entering` and `Entered`, in that order.
    /// A saved player has been given a body, to log in or for one command of someone else's.
    Restored(CharId),
    /// A second login is about to move into the player's body.
    Reconnecting(CharId),
    /// The player has been welcomed. A copyover welcomes nobody.
    Greeted(CharId),
    /// The player has a link, and is about to be shown the room.
    Entering {
        who: CharId,
        is_copyover: bool,
    },
    /// The player has been shown the room.
    Entered(CharId),
    /// The player's link has dropped. The body stays for a while.
    LostLink(CharId),
    /// The player is about to be taken out of the world.
    Leaving(CharId),
    /// The mobile is about to be taken out of the world, alive.
    Vanishing(CharId),
    /// The character has left for good. Whoever takes the name next must inherit nothing.
    Deleted(&'a PlayerName),
    /// The staff have deleted the character, which can be undone until `Deleted`. Others must not wait for it.
    Removed(&'a PlayerName),
    /// The character has a new name already. It has a body, though perhaps only for this command.
    Renamed {
        old: &'a PlayerName,
        new: &'a PlayerName,
    },
    /// The player is no longer marked as away.
    CameBack(CharId),
    /// The staff have frozen the player.
    Frozen(CharId),

    // Clients that draw the game's state.
    /// The player has logged in, or their client has asked for updates, so it needs all of them.
    AllStateWanted(CharId),
    /// The client takes updates, and has just been sent the player's vitals.
    StateSent(CharId),
    /// The player's page has just been sent its room and its window.
    PageDrawn(CharId),
    /// Time has given back some hit points, mana or moves.
    Regenerated(CharId),

    // Moving and looking.
    /// The character is about to change room.
    Moving {
        who: CharId,
        stay: Stay,
    },
    /// The character has come to a room, and has seen it.
    Arrived(CharId),
    /// Magic has brought the character to a room, by no exit.
    Transported(CharId),
    /// The character no longer follows that leader, by the wish of either.
    Unfollowed {
        who: CharId,
        leader: CharId,
    },
    SawRoom(CharId),
    LookedAt {
        who: CharId,
        other: CharId,
    },
    LookedAtItem {
        who: CharId,
        item: ItemId,
    },

    // Acts.
    /// A command has ended, well or badly. The character may be gone by now.
    Acted(CharId),
    /// A scene has been told.
    Narrated {
        scene: &'a Scene<'a>,
        template: &'a str,
        audience: Audience,
    },
    Said {
        who: CharId,
        text: &'a str,
    },
    /// One player has sent another a tell, which each of them reads in their own way.
    ToldPlayer {
        who: CharId,
        listener: CharId,
        sent: &'a str,
        received: &'a str,
    },
    /// Someone has spoken beyond the room. `line` is as the listeners read it.
    Chatted {
        who: CharId,
        forum: Forum<'a>,
        listeners: &'a [CharId],
        line: &'a str,
    },
    /// One player has aimed something at another outside any scene, such as a letter or an invitation.
    Approached {
        who: CharId,
        other: CharId,
        line: &'a str,
    },
    /// A player has told a mobile something.
    Told {
        who: CharId,
        mobile: CharId,
        text: &'a str,
    },
    TalkedTo {
        who: CharId,
        mobile: CharId,
    },
    GaveCoins {
        who: CharId,
        receiver: CharId,
        amount: Gold,
    },
    /// The player has taken coins for themselves that no player had owned.
    CoinsLooted {
        who: CharId,
        amount: Gold,
    },
    /// The character is about to throw the item away for good.
    Junking {
        who: CharId,
        item: ItemId,
    },
    /// The character's things have changed, through no act of their own.
    BelongingsChanged {
        who: CharId,
        how: Loss,
    },
    /// The game has written something for the player to read, who may be offline.
    WrittenTo {
        reader: CharId,
        writing: &'a Writing,
    },
    /// Something has befallen a player who has no link, and they should hear of it.
    Missed {
        reader: &'a PlayerName,
        news: &'a str,
    },

    /// A vote has been decided, or its time is up.
    VoteClosed {
        number: u64,
        vote: &'a Vote,
    },
    /// This is how the player now stands in something that players are ranked by.
    Scored {
        who: CharId,
        contest: Contest<'a>,
        score: u32,
    },

    // Fights.
    /// The fighter is about to be in a fight with the foe, and may be in another already.
    Engaging {
        fighter: CharId,
        foe: CharId,
    },
    /// The fighter is about to take a turn in a round.
    Fighting {
        fighter: CharId,
        foe: CharId,
    },
    PowerUsed {
        who: CharId,
        power: &'a str,
    },
    ElementTried {
        who: CharId,
        target: CharId,
        element: &'a Element,
    },
    /// The player is about to lose hit points.
    Hurting {
        victim: CharId,
        attacker: Option<CharId>,
    },
    /// The character is dead, and has not left a corpse yet.
    Dying(CharId),
    /// A player had a part in killing a mobile, which is still there. It `is_earned` if the camping rules allow it.
    KillCounted {
        who: CharId,
        slain: CharId,
        is_earned: bool,
    },
    /// A mobile has been killed by those players, and has gone.
    Killed {
        slain: Vnum,
        fighters: &'a [CharId],
    },
    LevelGained(CharId),
    /// A player has earned XP or loot for a pool. The loot is in the pool already, and the XP is the holder's to keep.
    Pooled {
        pool: VaultId,
        earner: &'a PlayerName,
        earned: Contribution,
    },

    /// An item's timer has run out.
    TimerRang(ItemId),

    // Resets.
    /// The room's zone is about to be reset.
    RoomReset(RoomId),
    /// A reset or a builder has made a mobile or an item.
    Loaded(Thing),
    /// A shop or a quest has made an item for a player.
    Issued(ItemId),
    /// A reset gives a thing a trigger.
    TriggerReset {
        owner: Thing,
        trigger: Vnum,
    },
    /// A reset gives a thing a variable.
    VariableReset {
        owner: Thing,
        context: i64,
        name: &'a str,
        value: &'a str,
    },
}

/// Something that players are ranked by.
#[derive(Clone, Copy, PartialEq)]
pub enum Contest<'a> {
    /// The deepest floor cleared in the dungeon of that name.
    Depth(&'a str),
    /// The kinds of creature slain.
    Bestiary,
    /// The pieces handed in.
    Collections,
    /// The duels won.
    Duels,
}

/// How long a change of room is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Stay {
    Lasting,
    /// For one command, as with `at`. Nobody there is told, and the zone does not wake.
    Brief,
}

/// To whom a scene has been told.
#[derive(Clone, Copy)]
pub enum Audience {
    Target(CharId),
    Onlookers,
}

/// What has become of someone's things.
#[derive(Clone, Copy)]
pub enum Loss {
    Robbed,
    Taken,
    Transformed,
}

impl Happening<'_> {
    /// The character that it is about, whom no listener may move or remove.
    fn subject(self) -> Option<CharId> {
        match self {
            Happening::Reconnecting(who)
            | Happening::Greeted(who)
            | Happening::Restored(who)
            | Happening::CameBack(who)
            | Happening::Scored { who, .. }
            | Happening::ToldPlayer { who, .. }
            | Happening::Chatted { who, .. }
            | Happening::Approached { who, .. }
            | Happening::Hurting { victim: who, .. }
            | Happening::Entering { who, .. }
            | Happening::Entered(who)
            | Happening::LostLink(who)
            | Happening::Leaving(who)
            | Happening::Vanishing(who)
            | Happening::Frozen(who)
            | Happening::AllStateWanted(who)
            | Happening::StateSent(who)
            | Happening::PageDrawn(who)
            | Happening::Regenerated(who)
            | Happening::Moving { who, .. }
            | Happening::Arrived(who)
            | Happening::Transported(who)
            | Happening::Junking { who, .. }
            | Happening::Unfollowed { who, .. }
            | Happening::CoinsLooted { who, .. }
            | Happening::LevelGained(who)
            | Happening::SawRoom(who)
            | Happening::LookedAt { who, .. }
            | Happening::LookedAtItem { who, .. }
            | Happening::Told { who, .. }
            | Happening::Acted(who)
            | Happening::Said { who, .. }
            | Happening::TalkedTo { who, .. }
            | Happening::GaveCoins { who, .. }
            | Happening::BelongingsChanged { who, .. }
            | Happening::WrittenTo { reader: who, .. }
            | Happening::Engaging { fighter: who, .. }
            | Happening::Fighting { fighter: who, .. }
            | Happening::PowerUsed { who, .. }
            | Happening::ElementTried { who, .. }
            | Happening::Dying(who)
            | Happening::KillCounted { who, .. } => Some(who),
            Happening::Narrated { scene, .. } => Some(scene.actor),
            Happening::Loaded(thing)
            | Happening::TriggerReset { owner: thing, .. }
            | Happening::VariableReset { owner: thing, .. } => thing.person(),
            Happening::Started
            | Happening::Reloaded
            | Happening::EventEnding
            | Happening::HourStruck(_)
            | Happening::ZoneWoken(_)
            | Happening::Missed { .. }
            | Happening::Deleted(_)
            | Happening::Removed(_)
            | Happening::Renamed { .. }
            | Happening::Committing
            | Happening::VoteClosed { .. }
            | Happening::Stopping
            | Happening::Issued(_)
            | Happening::TimerRang(_)
            | Happening::Killed { .. }
            | Happening::Pooled { .. }
            | Happening::RoomReset(_) => None,
        }
    }
}

impl Game {
    /// Tells each feature, at once and in the order of the table.
    pub fn announce(&mut self, happening: Happening) {
        let room_of_subject = |game: &Game| Some(game.world.character(happening.subject()?)?.room());
        let room = room_of_subject(self);
        for hearer in &self.features.hearers {
            (hearer.hear)(self, happening);
            debug_assert!(room_of_subject(self) == room, "{} has moved the subject of a happening", hearer.name);
        }
    }
}
