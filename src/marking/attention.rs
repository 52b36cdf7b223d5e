//! Why a person should look at a submission.

use serde::{Deserialize, Serialize};

use crate::base::words::vocabulary;

vocabulary! {
    /// A kind of reason to look, before a mark is given out.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum AttentionCode {
        EngineLacks = "engine-lacks",
        Missing = "missing",
        DoesNotLoad = "does-not-load",
        StandInHelpers = "stand-in-helpers",
        SeveralCopies = "several-copies",
        TimedOut = "timed-out",
        OtherWording = "other-wording",
        WrongName = "wrong-name",
        NotOpened = "not-opened",
        BrowserLimit = "browser-limit",
        Unreadable = "unreadable",
        UnclearIdentity = "unclear-identity",
        Draft = "draft",
        NeverAnswered = "never-answered",
        NotMarked = "not-marked",
        OutdatedDecision = "outdated-decision",
    }
}

impl AttentionCode {
    /// Whether it keeps a mark out of the gradebook until a person has decided.
    pub fn is_doubt(self) -> bool {
        self.may_be_our_fault() || self == Self::UnclearIdentity
    }

    /// Whether gridplay, and not the student, may have lost the points.
    pub(super) fn may_be_our_fault(self) -> bool {
        match self {
            Self::EngineLacks
            | Self::BrowserLimit
            | Self::TimedOut
            | Self::NotOpened
            | Self::StandInHelpers
            | Self::NeverAnswered
            | Self::OtherWording => true,
            Self::Missing
            | Self::DoesNotLoad
            | Self::SeveralCopies
            | Self::WrongName
            | Self::Unreadable
            | Self::UnclearIdentity
            | Self::NotMarked
            | Self::OutdatedDecision
            | Self::Draft => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attention {
    pub code: AttentionCode,
    pub message: String,
}
