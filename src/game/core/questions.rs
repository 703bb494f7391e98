//! The few places where the engine must ask features, and cannot just tell them.
//!
//! Each question is a field of `Answers` and a method of `Game`, which asks in the order of the table.

use super::pointing::{Offers, Subject};
use super::talk::{Carries, Remark};
use super::{Game, Outcome, Thing};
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

/// A feature's answers. Each is explained at the method of the same name.
#[expect(clippy::type_complexity, reason = "each signature reads best in its place")]
pub struct Answers {
    pub may_act: Option<fn(&mut Game, CharId, Act) -> Outcome>,
    pub is_kept_out: Option<fn(&mut Game, CharId, Direction) -> bool>,
    pub is_turned_back: Option<fn(&mut Game, CharId, Direction) -> bool>,
    pub may_delete: Option<fn(&Game, &PlayerName) -> Outcome>,
    pub takes_gift: Option<fn(&mut Game, CharId, ItemId, CharId) -> Outcome<bool>>,
    pub marks: Option<fn(&Game, CharId, CharId) -> Option<&'static str>>,
    pub is_scripted: Option<fn(&Game, Thing, Cue) -> bool>,
    pub takes_turn: Option<fn(&mut Game, CharId) -> bool>,
    pub adjust_damage: Option<fn(&mut Game, CharId, CharId, i32) -> i32>,
    pub delays_death: Option<fn(&mut Game, CharId, Option<CharId>) -> bool>,
    pub delays_flight: Option<fn(&mut Game, CharId) -> bool>,
    pub active_pool: Option<fn(&Game, CharId) -> Option<VaultId>>,
    pub pooled_xp: Option<fn(&Game, &PlayerName) -> u64>,
    pub pool_name: Option<fn(&Game, VaultId) -> Option<&str>>,
    pub shares_in_pool: Option<fn(&Game, VaultId, &PlayerName) -> bool>,
    pub pays_at_once: Option<fn(&Game, VaultId) -> bool>,
    pub pool_members: Option<fn(&Game, VaultId) -> Vec<CharId>>,
    pub shows_item: Option<fn(&Game, CharId, &Pick) -> Option<Outcome<ItemId>>>,
    pub group_of: Option<fn(&Game, CharId) -> &[CharId]>,
    pub may_talk: Option<fn(&mut Game, CharId, Carries, &str) -> Outcome>,
    pub may_keep_tell: Option<fn(&Game, CharId, CharId) -> Outcome>,
    pub heard_from: Option<fn(&Game, &PlayerName, &PlayerName) -> Vec<Remark>>,
    pub why_withheld: Option<fn(&Game, &PlayerName) -> Option<String>>,
    pub new_name_of: Option<fn(&Game, &PlayerName) -> Option<PlayerName>>,
    pub is_duelling: Option<fn(&Game, CharId) -> bool>,
    pub judge_attack: Option<fn(&Game, CharId, CharId) -> Option<Outcome>>,
    pub may_aid: Option<fn(&Game, CharId, CharId) -> Outcome>,
    pub haven_for: Option<fn(&Game, CharId) -> Option<RoomId>>,
    pub lead: Option<fn(&Game, CharId) -> Option<Lead>>,
    pub offer_actions: Option<fn(&Game, CharId, Subject, &mut Offers)>,
    pub invitations: Option<fn(&Game, CharId) -> Vec<Invitation>>,
    pub fill_window: Option<(WindowName, fn(&mut Game, CharId) -> Outcome<Sheet>)>,
}

impl Answers {
    pub const NONE: Answers = Answers {
        may_act: None,
        is_kept_out: None,
        is_turned_back: None,
        may_delete: None,
        takes_gift: None,
        marks: None,
        is_scripted: None,
        takes_turn: None,
        adjust_damage: None,
        delays_death: None,
        delays_flight: None,
        active_pool: None,
        pooled_xp: None,
        pool_name: None,
        shares_in_pool: None,
        pays_at_once: None,
        pool_members: None,
        shows_item: None,
        group_of: None,
        may_talk: None,
        may_keep_tell: None,
        heard_from: None,
        why_withheld: None,
        new_name_of: None,
        is_duelling: None,
        judge_attack: None,
        may_aid: None,
        haven_for: None,
        lead: None,
        offer_actions: None,
        invitations: None,
        fill_window: None,
    };
}

impl Game {
    fn answers(&self) -> impl Iterator<Item = &'static Answers> + use<> {
        self.features.iter().map(|feature| &feature.answers)
    }

    /// May this go ahead? If so, the actor and the things that the act names are still where they were.
    pub fn may_act(&mut self, me: CharId, act: Act) -> Outcome {
        self.answers().filter_map(|answers| answers.may_act).try_for_each(|ask| ask(self, me, act))
    }

    /// Is this walker, who is in the new room but has not seen it yet, to be put back? They may be anywhere afterwards.
    pub fn is_kept_out(&mut self, me: CharId, way: Direction) -> bool {
        self.answers().filter_map(|answers| answers.is_kept_out).any(|ask| ask(self, me, way))
    }

    /// Is this walker, who has just arrived, to be sent back?
    pub fn is_turned_back(&mut self, me: CharId, way: Direction) -> bool {
        self.answers().filter_map(|answers| answers.is_turned_back).any(|ask| ask(self, me, way))
    }

    /// May this character be deleted? A feature that still holds something of theirs says no.
    pub fn may_delete(&self, name: &PlayerName) -> Outcome {
        self.answers().filter_map(|answers| answers.may_delete).try_for_each(|ask| ask(self, name))
    }

    /// Has a feature dealt with this gift, in place of the usual handing over?
    pub fn takes_gift(&mut self, me: CharId, item: ItemId, receiver: CharId) -> Outcome<bool> {
        for ask in self.answers().filter_map(|answers| answers.takes_gift) {
            if ask(self, me, item, receiver)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is shown after this character's line in a room, to this viewer?
    pub fn marks(&self, viewer: CharId, seen: CharId) -> impl Iterator<Item = &'static str> {
        self.answers().filter_map(|answers| answers.marks).filter_map(move |ask| ask(self, viewer, seen))
    }

    /// Has this thing a script for that cue?
    pub fn is_scripted(&self, thing: Thing, cue: Cue) -> bool {
        self.answers().filter_map(|answers| answers.is_scripted).any(|ask| ask(self, thing, cue))
    }

    /// Has a feature used up this idle mobile's turn?
    pub fn takes_turn(&mut self, mobile: CharId) -> bool {
        self.answers().filter_map(|answers| answers.takes_turn).any(|ask| ask(self, mobile))
    }

    /// How much damage does this blow really do? It is asked in the middle of the blow, so nobody may be moved.
    pub fn adjust_damage(&mut self, attacker: CharId, victim: CharId, mut damage: i32) -> i32 {
        for ask in self.answers().filter_map(|answers| answers.adjust_damage) {
            damage = ask(self, attacker, victim, damage);
        }
        damage
    }

    /// Has a feature taken over this death, to carry it out later?
    pub fn delays_death(&mut self, victim: CharId, killer: Option<CharId>) -> bool {
        self.answers().filter_map(|answers| answers.delays_death).any(|ask| ask(self, victim, killer))
    }

    /// Has a feature taken over this coward's flight, to carry it out once the blow is over?
    pub fn delays_flight(&mut self, me: CharId) -> bool {
        self.answers().filter_map(|answers| answers.delays_flight).any(|ask| ask(self, me))
    }

    /// To which pool do this player's XP and loot go?
    pub fn active_pool(&self, me: CharId) -> Option<VaultId> {
        self.answers().filter_map(|answers| answers.active_pool).find_map(|ask| ask(self, me))
    }

    /// How much XP has this player put into pools that have not been shared yet?
    pub fn pooled_xp(&self, name: &PlayerName) -> u64 {
        self.answers().filter_map(|answers| answers.pooled_xp).map(|ask| ask(self, name)).fold(0, u64::saturating_add)
    }

    /// What is this pool called? It has no name once it has been given up.
    pub fn pool_name(&self, pool: VaultId) -> Option<&str> {
        self.answers().filter_map(|answers| answers.pool_name).find_map(|ask| ask(self, pool))
    }

    /// May this player loot and earn for this pool?
    pub fn shares_in_pool(&self, pool: VaultId, name: &PlayerName) -> bool {
        self.answers().filter_map(|answers| answers.shares_in_pool).any(|ask| ask(self, pool, name))
    }

    /// Is XP that is earned for this pool paid at once, and not kept in it?
    pub fn pays_at_once(&self, pool: VaultId) -> bool {
        self.answers().filter_map(|answers| answers.pays_at_once).any(|ask| ask(self, pool))
    }

    /// Who of those who share in this pool has a link?
    fn pool_members(&self, pool: VaultId) -> Vec<CharId> {
        self.answers().filter_map(|answers| answers.pool_members).flat_map(|ask| ask(self, pool)).collect()
    }

    /// Do these words name an item that is out of reach, but that this player may look at?
    pub fn shows_item(&self, me: CharId, pick: &Pick) -> Option<Outcome<ItemId>> {
        self.answers().filter_map(|answers| answers.shows_item).find_map(|ask| ask(self, me, pick))
    }

    /// Who is in this player's quick group, starting with its leader? One who is in none gets nobody.
    pub fn group_of(&self, me: CharId) -> &[CharId] {
        self.answers().find_map(|answers| answers.group_of).map_or(&[], |ask| ask(self, me))
    }

    /// May this line go out to other players? If so, it counts against the next. Empty words repeat nothing.
    pub fn may_talk(&mut self, me: CharId, carries: Carries, words: &str) -> Outcome {
        self.answers().filter_map(|answers| answers.may_talk).try_for_each(|ask| ask(self, me, carries, words))
    }

    /// Is there room to keep one more tell from this talker, for a listener who has no link?
    pub fn may_keep_tell(&self, talker: CharId, listener: CharId) -> Outcome {
        self.answers().filter_map(|answers| answers.may_keep_tell).try_for_each(|ask| ask(self, talker, listener))
    }

    /// What has this listener lately had from that talker? The oldest comes first.
    pub fn heard_from(&self, listener: &PlayerName, talker: &PlayerName) -> Vec<Remark> {
        self.answers().filter_map(|answers| answers.heard_from).flat_map(|ask| ask(self, listener, talker)).collect()
    }

    /// Why can nobody log in under this name, take it, or reach its character, if that is so?
    pub fn why_withheld(&self, name: &PlayerName) -> Option<String> {
        self.answers().filter_map(|answers| answers.why_withheld).find_map(|ask| ask(self, name))
    }

    /// What is the character who once had this name called now?
    pub fn new_name_of(&self, name: &PlayerName) -> Option<PlayerName> {
        self.answers().filter_map(|answers| answers.new_name_of).find_map(|ask| ask(self, name))
    }

    /// Is this character in a duel, where nothing may be used up?
    pub fn is_duelling(&self, id: CharId) -> bool {
        self.answers().filter_map(|answers| answers.is_duelling).any(|ask| ask(self, id))
    }

    /// Does a feature allow or forbid this attack, in place of the usual rules?
    pub fn judge_attack(&self, attacker: CharId, victim: CharId) -> Option<Outcome> {
        self.answers().filter_map(|answers| answers.judge_attack).find_map(|ask| ask(self, attacker, victim))
    }

    /// May this character use a helpful power on that other?
    pub fn may_aid(&self, me: CharId, other: CharId) -> Outcome {
        self.answers().filter_map(|answers| answers.may_aid).try_for_each(|ask| ask(self, me, other))
    }

    /// Where does this dying player wake, if a feature spares them the corpse and the loss?
    pub fn haven_for(&self, victim: CharId) -> Option<RoomId> {
        self.answers().filter_map(|answers| answers.haven_for).find_map(|ask| ask(self, victim))
    }

    /// What is there for this player to do, besides quests and hunts?
    pub fn leads(&self, me: CharId) -> Vec<Lead> {
        self.answers().filter_map(|answers| answers.lead).filter_map(|ask| ask(self, me)).collect()
    }

    /// What can this player do with what they have pointed at?
    pub fn offer_actions(&self, me: CharId, subject: Subject, offers: &mut Offers) {
        for ask in self.answers().filter_map(|answers| answers.offer_actions) {
            ask(self, me, subject, offers);
        }
    }

    /// What have other players asked of this one, that waits for an answer?
    pub fn invitations(&self, me: CharId) -> Vec<Invitation> {
        self.answers().filter_map(|answers| answers.invitations).flat_map(|ask| ask(self, me)).collect()
    }

    /// What does this window of the page show? A refusal says why it shows nothing.
    pub fn fill_window(&mut self, me: CharId, name: WindowName) -> Outcome<Sheet> {
        let mut windows = self.answers().filter_map(|answers| answers.fill_window);
        let (_, fill) = windows.find(|&(own, _)| own == name).ok_or("This game has no such window.")?;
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
