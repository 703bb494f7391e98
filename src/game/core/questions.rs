//! The few places where the engine must ask features, and cannot just tell them.
//!
//! Each question is a field of `Answers` and a method of `Game`, which asks in the order of the table.

use super::pointing::{Offers, Subject};
use super::talk::{Carries, Remark};
use super::{Feature, Game, Outcome, Thing};
use crate::area::Cue;
use crate::command::Pick;
use crate::rules::{Direction, PlayerName};
use crate::text::page::{Invitation, Sheet, WindowName};
use crate::world::{CharId, ItemId, RoomId, VaultId};

/// Something that a character is about to do, and that a feature may forbid.
#[derive(Clone, Copy)]
pub enum Act<'a> {
    Command {
        verb: &'a str,
        /// The command that the verb stands for, if the game has one.
        name: Option<&'a str>,
        arguments: &'a str,
        /// The line may be private, so only scripts that were written to expect it are offered it.
        is_private: bool,
    },
    Step {
        way: Direction,
        to: RoomId,
    },
    Door {
        verb: &'a str,
        way: Direction,
    },
    Get(ItemId),
    Drop(ItemId),
    /// Parting with an item in a way that puts it neither on the ground nor in anyone's hands.
    LetGo(ItemId),
    /// Putting an item up for someone to have, in a trade, a sale or a quest.
    Offer {
        item: ItemId,
        receiver: CharId,
    },
    Put {
        item: ItemId,
        container: ItemId,
    },
    Give {
        item: ItemId,
        receiver: CharId,
    },
    Wear(ItemId),
    /// Taking an item off, perhaps to make room for another.
    Remove {
        item: ItemId,
        in_favour_of: Option<ItemId>,
    },
    Consume {
        item: ItemId,
        verb: &'a str,
    },
    Cast {
        spell: &'a str,
        targets: &'a [Thing],
    },
}

/// Something that a feature would have `hint` suggest.
pub struct Lead {
    pub advice: String,
    /// It can be done in any of these.
    pub rooms: Vec<RoomId>,
    pub urgency: Urgency,
}

/// Where a lead comes among the hints. The most urgent is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Nothing else can be done just now.
    Pressing,
    /// It is better than a hunt, for one who can rise no further.
    AtTheTop,
    /// It is only mentioned after the hint itself.
    Aside,
}

/// Declares the questions, each with the type of a feature's answer to it.
macro_rules! questions {
    ($($name:ident: $answer:ty,)*) => {
        /// A feature's answers. Each is explained at the method of the same name.
        pub struct Answers {
            $(pub $name: Option<$answer>,)*
        }

        impl Answers {
            pub const NONE: Answers = Answers { $($name: None,)* };
        }

        /// The answers to each question, in the order of the table, so that asking one does not walk all its rows.
        pub(super) struct Answerers {
            $($name: Vec<$answer>,)*
        }

        impl Answerers {
            pub(super) fn among(features: &[Feature]) -> Answerers {
                Answerers { $($name: features.iter().filter_map(|feature| feature.answers.$name).collect(),)* }
            }
        }
    };
}

questions! {
    may_act: fn(&mut Game, CharId, Act) -> Outcome,
    is_kept_out: fn(&mut Game, CharId, Direction) -> bool,
    is_turned_back: fn(&mut Game, CharId, Direction) -> bool,
    may_delete: fn(&Game, &PlayerName) -> Outcome,
    takes_gift: fn(&mut Game, CharId, ItemId, CharId) -> Outcome<bool>,
    marks: fn(&Game, CharId, CharId) -> Option<&'static str>,
    is_scripted: fn(&Game, Thing, Cue) -> bool,
    takes_turn: fn(&mut Game, CharId) -> bool,
    adjust_damage: fn(&mut Game, CharId, CharId, i32) -> i32,
    delays_death: fn(&mut Game, CharId, Option<CharId>) -> bool,
    delays_flight: fn(&mut Game, CharId) -> bool,
    active_pool: fn(&Game, CharId) -> Option<VaultId>,
    pooled_xp: fn(&Game, &PlayerName) -> u64,
    pool_name: fn(&Game, VaultId) -> Option<&str>,
    shares_in_pool: fn(&Game, VaultId, &PlayerName) -> bool,
    pays_at_once: fn(&Game, VaultId) -> bool,
    pool_members: fn(&Game, VaultId) -> Vec<CharId>,
    shows_item: fn(&Game, CharId, &Pick) -> Option<Outcome<ItemId>>,
    group_of: fn(&Game, CharId) -> &[CharId],
    may_talk: fn(&mut Game, CharId, Carries, &str) -> Outcome,
    may_keep_tell: fn(&Game, CharId, CharId) -> Outcome,
    heard_from: fn(&Game, &PlayerName, &PlayerName) -> Vec<Remark>,
    why_withheld: fn(&Game, &PlayerName) -> Option<String>,
    new_name_of: fn(&Game, &PlayerName) -> Option<PlayerName>,
    is_duelling: fn(&Game, CharId) -> bool,
    judge_attack: fn(&Game, CharId, CharId) -> Option<Outcome>,
    may_aid: fn(&Game, CharId, CharId) -> Outcome,
    haven_for: fn(&Game, CharId) -> Option<RoomId>,
    lead: fn(&Game, CharId) -> Option<Lead>,
    offer_actions: fn(&Game, CharId, Subject, &mut Offers),
    invitations: fn(&Game, CharId) -> Vec<Invitation>,
    fill_window: (WindowName, fn(&mut Game, CharId) -> Outcome<Sheet>),
}

impl Game {
    fn answers(&self) -> &'static Answerers {
        &self.features.answerers
    }

    /// May this go ahead? If so, the actor and the things that the act names are still where they were.
    pub fn may_act(&mut self, me: CharId, act: Act) -> Outcome {
        self.answers().may_act.iter().try_for_each(|ask| ask(self, me, act))
    }

    /// Is this walker, who is in the new room but has not seen it yet, to be put back? They may be anywhere afterwards.
    pub fn is_kept_out(&mut self, me: CharId, way: Direction) -> bool {
        self.answers().is_kept_out.iter().any(|ask| ask(self, me, way))
    }

    /// Is this walker, who has just arrived, to be sent back?
    pub fn is_turned_back(&mut self, me: CharId, way: Direction) -> bool {
        self.answers().is_turned_back.iter().any(|ask| ask(self, me, way))
    }

    /// May this character be deleted? A feature that still holds something of theirs says no.
    pub fn may_delete(&self, name: &PlayerName) -> Outcome {
        self.answers().may_delete.iter().try_for_each(|ask| ask(self, name))
    }

    /// Has a feature dealt with this gift, in place of the usual handing over?
    pub fn takes_gift(&mut self, me: CharId, item: ItemId, receiver: CharId) -> Outcome<bool> {
        for ask in &self.answers().takes_gift {
            if ask(self, me, item, receiver)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is shown after this character's line in a room, to this viewer?
    pub fn marks(&self, viewer: CharId, seen: CharId) -> impl Iterator<Item = &'static str> {
        self.answers().marks.iter().filter_map(move |ask| ask(self, viewer, seen))
    }

    /// Has this thing a script for that cue?
    pub fn is_scripted(&self, thing: Thing, cue: Cue) -> bool {
        self.answers().is_scripted.iter().any(|ask| ask(self, thing, cue))
    }

    /// Has a feature used up this idle mobile's turn?
    pub fn takes_turn(&mut self, mobile: CharId) -> bool {
        self.answers().takes_turn.iter().any(|ask| ask(self, mobile))
    }

    /// How much damage does this blow really do? It is asked in the middle of the blow, so nobody may be moved.
    pub fn adjust_damage(&mut self, attacker: CharId, victim: CharId, mut damage: i32) -> i32 {
        for ask in &self.answers().adjust_damage {
            damage = ask(self, attacker, victim, damage);
        }
        damage
    }

    /// Has a feature taken over this death, to carry it out later?
    pub fn delays_death(&mut self, victim: CharId, killer: Option<CharId>) -> bool {
        self.answers().delays_death.iter().any(|ask| ask(self, victim, killer))
    }

    /// Has a feature taken over this coward's flight, to carry it out once the blow is over?
    pub fn delays_flight(&mut self, me: CharId) -> bool {
        self.answers().delays_flight.iter().any(|ask| ask(self, me))
    }

    /// To which pool do this player's XP and loot go?
    pub fn active_pool(&self, me: CharId) -> Option<VaultId> {
        self.answers().active_pool.iter().find_map(|ask| ask(self, me))
    }

    /// How much XP has this player put into pools that have not been shared yet?
    pub fn pooled_xp(&self, name: &PlayerName) -> u64 {
        self.answers().pooled_xp.iter().map(|ask| ask(self, name)).fold(0, u64::saturating_add)
    }

    /// What is this pool called? It has no name once it has been given up.
    pub fn pool_name(&self, pool: VaultId) -> Option<&str> {
        self.answers().pool_name.iter().find_map(|ask| ask(self, pool))
    }

    /// May this player loot and earn for this pool?
    pub fn shares_in_pool(&self, pool: VaultId, name: &PlayerName) -> bool {
        self.answers().shares_in_pool.iter().any(|ask| ask(self, pool, name))
    }

    /// Is XP that is earned for this pool paid at once, and not kept in it?
    pub fn pays_at_once(&self, pool: VaultId) -> bool {
        self.answers().pays_at_once.iter().any(|ask| ask(self, pool))
    }

    /// Who of those who share in this pool has a link?
    fn pool_members(&self, pool: VaultId) -> Vec<CharId> {
        self.answers().pool_members.iter().flat_map(|ask| ask(self, pool)).collect()
    }

    /// Do these words name an item that is out of reach, but that this player may look at?
    pub fn shows_item(&self, me: CharId, pick: &Pick) -> Option<Outcome<ItemId>> {
        self.answers().shows_item.iter().find_map(|ask| ask(self, me, pick))
    }

    /// Who is in this player's quick group, starting with its leader? One who is in none gets nobody.
    pub fn group_of(&self, me: CharId) -> &[CharId] {
        self.answers().group_of.first().map_or(&[], |ask| ask(self, me))
    }

    /// May this line go out to other players? If so, it counts against the next. Empty words repeat nothing.
    pub fn may_talk(&mut self, me: CharId, carries: Carries, words: &str) -> Outcome {
        self.answers().may_talk.iter().try_for_each(|ask| ask(self, me, carries, words))
    }

    /// Is there room to keep one more tell from this talker, for a listener who has no link?
    pub fn may_keep_tell(&self, talker: CharId, listener: CharId) -> Outcome {
        self.answers().may_keep_tell.iter().try_for_each(|ask| ask(self, talker, listener))
    }

    /// What has this listener lately had from that talker? The oldest comes first.
    pub fn heard_from(&self, listener: &PlayerName, talker: &PlayerName) -> Vec<Remark> {
        self.answers().heard_from.iter().flat_map(|ask| ask(self, listener, talker)).collect()
    }

    /// Why can nobody log in under this name, take it, or reach its character, if that is so?
    pub fn why_withheld(&self, name: &PlayerName) -> Option<String> {
        self.answers().why_withheld.iter().find_map(|ask| ask(self, name))
    }

    /// What is the character who once had this name called now?
    pub fn new_name_of(&self, name: &PlayerName) -> Option<PlayerName> {
        self.answers().new_name_of.iter().find_map(|ask| ask(self, name))
    }

    /// Is this character in a duel, where nothing may be used up?
    pub fn is_duelling(&self, id: CharId) -> bool {
        self.answers().is_duelling.iter().any(|ask| ask(self, id))
    }

    /// Does a feature allow or forbid this attack, in place of the usual rules?
    pub fn judge_attack(&self, attacker: CharId, victim: CharId) -> Option<Outcome> {
        self.answers().judge_attack.iter().find_map(|ask| ask(self, attacker, victim))
    }

    /// May this character use a helpful power on that other?
    pub fn may_aid(&self, me: CharId, other: CharId) -> Outcome {
        self.answers().may_aid.iter().try_for_each(|ask| ask(self, me, other))
    }

    /// Where does this dying player wake, if a feature spares them the corpse and the loss?
    pub fn haven_for(&self, victim: CharId) -> Option<RoomId> {
        self.answers().haven_for.iter().find_map(|ask| ask(self, victim))
    }

    /// What is there for this player to do, besides quests and hunts?
    pub fn leads(&self, me: CharId) -> Vec<Lead> {
        self.answers().lead.iter().filter_map(|ask| ask(self, me)).collect()
    }

    /// What can this player do with what they have pointed at?
    pub fn offer_actions(&self, me: CharId, subject: Subject, offers: &mut Offers) {
        for ask in &self.answers().offer_actions {
            ask(self, me, subject, offers);
        }
    }

    /// What have other players asked of this one, that waits for an answer?
    pub fn invitations(&self, me: CharId) -> Vec<Invitation> {
        self.answers().invitations.iter().flat_map(|ask| ask(self, me)).collect()
    }

    /// What does this window of the page show? A refusal says why it shows nothing.
    pub fn fill_window(&mut self, me: CharId, name: WindowName) -> Outcome<Sheet> {
        let mut windows = self.answers().fill_window.iter();
        let (_, fill) = windows.find(|(own, _)| *own == name).ok_or("This game has no such window.")?;
        fill(self, me)
    }

    /// The player's quick group, or else those of their active party who have a link.
    pub fn companions(&self, me: CharId) -> Vec<CharId> {
        match self.group_of(me) {
            [] => self.active_pool(me).map(|pool| self.pool_members(pool)).unwrap_or_default(),
            group => group.to_vec(),
        }
    }
}
