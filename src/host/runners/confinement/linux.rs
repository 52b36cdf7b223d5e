//! Confinement by Linux's Landlock.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, LandlockStatus, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

/// Before this version, a program could still empty any file.
const OLDEST: ABI = ABI::V3;
const WITH_TCP: ABI = ABI::V4;
/// Whatever the kernel knows of this version is used too.
const NEWEST: ABI = ABI::V10;

/// Returns whether TCP is confined too. It fails unless files are.
pub fn restrict_this_thread(readable: &[PathBuf], scratch: Option<&Path>) -> io::Result<bool> {
    let restrict = || {
        let writable = scratch.into_iter().chain([Path::new("/dev/null")]);
        // As root, a device of its own would give a program the whole disk.
        let writing = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(OLDEST))?
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(AccessFs::from_all(NEWEST))?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(writable, writing))?
            .restrict_self()
    };
    let status = restrict().map_err(|error: RulesetError| io::Error::other(error))?;
    match (status.ruleset, status.landlock) {
        (RulesetStatus::NotEnforced, _) => Err(io::ErrorKind::Unsupported.into()),
        (_, LandlockStatus::Available { effective_abi, .. }) => Ok(effective_abi >= WITH_TCP),
        _ => Ok(false),
    }
}
