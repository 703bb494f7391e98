//! How far one side of a trade has got.

/// The phase of one side. The goods change hands when one side deals and the other has dealt already.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Phase {
    /// It is putting things on the table, and has made no offer yet.
    #[default]
    Choosing,
    /// It has changed an offer that the other side may have read, so that side is given time to read it again.
    Revising,
    Offered,
    /// It has agreed to the table as it stands.
    Dealt,
}

/// Something that moves a side from one phase to another.
#[derive(Debug, Clone, Copy)]
pub enum Step {
    OwnChange,
    PartnersChange,
    Offer,
    Deal,
}

impl Phase {
    /// The one transition function. A deal comes only after an offer, and any change on either side undoes it, so
    /// nobody can swap goods under a partner who has agreed to others.
    pub fn after(self, step: Step) -> Phase {
        match (self, step) {
            (Phase::Offered | Phase::Dealt, Step::OwnChange) => Phase::Revising,
            (Phase::Dealt, Step::PartnersChange) => Phase::Offered,
            (Phase::Choosing | Phase::Revising, Step::Offer) => Phase::Offered,
            (Phase::Offered, Step::Deal) => Phase::Dealt,
            (unchanged, _) => unchanged,
        }
    }

    pub fn has_offered(self) -> bool {
        matches!(self, Phase::Offered | Phase::Dealt)
    }
}
