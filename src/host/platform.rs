//! Where files differ between Unix and Windows.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::fs::{File, Metadata, TryLockError};
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    /// Opens a file so that nobody else can record to it. Where somebody does, the error is
    /// `WouldBlock`.
    pub fn open_to_record(path: &Path, is_new: bool) -> io::Result<File> {
        let file = File::options().append(true).create_new(is_new).open(path)?;
        fail_if_locked(file.try_lock()).map(|()| file)
    }

    /// Opens a file that nobody records to, and leaves it as it is.
    pub fn open_to_change(path: &Path) -> io::Result<File> {
        let file = File::options().write(true).open(path)?;
        fail_if_locked(file.try_lock_shared()).map(|()| file)
    }

    /// A network drive may have no locks, and that is no reason not to write.
    pub(super) fn fail_if_locked(locked: Result<(), TryLockError>) -> io::Result<()> {
        match locked {
            Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
            Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
        }
    }

    pub fn check_can_add_to(folder: &Path) -> io::Result<()> {
        Ok(rustix::fs::access(folder, rustix::fs::Access::WRITE_OK)?)
    }

    pub fn count_links(path: &Path) -> io::Result<u64> {
        Ok(path.metadata()?.nlink())
    }

    pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
        (one.dev(), one.ino()) == (other.dev(), other.ino())
    }

    /// Prepares `new` to be renamed over `old`. It fails if `old` has other hard links, which a
    /// rename would leave with the old content.
    pub fn copy_owner_and_permissions(new: &File, old: &Metadata) -> io::Result<()> {
        if old.nlink() > 1 {
            return Err(ErrorKind::TooManyLinks.into());
        }
        std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid()))?;
        new.set_permissions(old.permissions())
    }
}

#[cfg(windows)]
mod imp {
    use std::fs::{File, Metadata};
    use std::io::{self, ErrorKind};
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    /// A lock would keep readers out too, and a file that is open for appending cannot be cut. So
    /// the file is open for writing, and shared only for reading.
    pub fn open_to_record(path: &Path, is_new: bool) -> io::Result<File> {
        File::options()
            .write(true)
            .create_new(is_new)
            .share_mode(FILE_SHARE_READ)
            .open(path)
            .map_err(map_sharing_violation)
    }

    pub fn open_to_change(path: &Path) -> io::Result<File> {
        File::options()
            .write(true)
            .open(path)
            .map_err(map_sharing_violation)
    }

    fn map_sharing_violation(error: io::Error) -> io::Error {
        if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) {
            ErrorKind::WouldBlock.into()
        } else {
            error
        }
    }

    /// On Windows the only reliable check is to create the file, so this always succeeds.
    pub fn check_can_add_to(_folder: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn count_links(path: &Path) -> io::Result<u64> {
        Ok(winapi_util::file::information(File::open(path)?)?.number_of_links())
    }

    /// Always true: this is called only for a file that is being recorded to, and Windows lets
    /// nothing replace such a file.
    pub fn is_same_file(_one: &Metadata, _other: &Metadata) -> bool {
        true
    }

    /// Always fails, so the file is overwritten in place: a new file would lose the old one's
    /// access rights and hard links.
    pub fn copy_owner_and_permissions(_new: &File, _old: &Metadata) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::TryLockError;

    #[test]
    fn only_a_lock_that_is_held_is_an_obstacle() {
        assert!(
            super::imp::fail_if_locked(Err(TryLockError::Error(rustix::io::Errno::NOLCK.into())))
                .is_ok()
        );
        assert!(super::imp::fail_if_locked(Err(TryLockError::WouldBlock)).is_err());
    }
}
