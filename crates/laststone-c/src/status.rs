//! The error codes.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use laststone::Error;

/// What every function returns. Later releases may add codes.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Status {
    /// It is done.
    LaststoneOk = 0,
    /// The budget is used. Ask the same again, and the work goes on.
    LaststoneUnfinished = 1,
    /// A pointer is null, or an array is misaligned or impossibly long.
    LaststoneBadPointer = 2,
    /// The solver has not been through laststone_init, or has been moved since.
    LaststoneNotInitialized = 3,
    /// No game is set, or its set has no moves.
    LaststoneNoGame = 4,
    /// A move is zero, the moves do not ascend, or k is less than 1.
    LaststoneInvalidGame = 5,
    /// The storage is too short for this game, or for this heap.
    LaststoneStorageTooSmall = 6,
    /// The take is not legal.
    LaststoneIllegalMove = 7,
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::Unfinished => Self::LaststoneUnfinished,
            Error::EmptySet => Self::LaststoneNoGame,
            Error::StorageTooSmall { .. } | Error::BeyondTable { .. } => {
                Self::LaststoneStorageTooSmall
            }
            _ => Self::LaststoneInvalidGame,
        }
    }
}

/// The status of `work`, which can then use `?`.
pub(crate) fn status(work: impl FnOnce() -> Result<(), Status>) -> Status {
    work().err().unwrap_or(Status::LaststoneOk)
}

/// The same, for work whose result goes to `out`.
pub(crate) fn deliver<T>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T, Status>,
) -> Status {
    status(|| {
        given(out)?.write(work()?);
        Ok(())
    })
}

pub(crate) fn given<T>(pointer: Option<T>) -> Result<T, Status> {
    pointer.ok_or(Status::LaststoneBadPointer)
}

/// A LaststoneStatus in a few words of English. The text is never null, and lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn laststone_status_text(status: u8) -> *const c_char {
    let texts = [
        c"ok",
        c"unfinished: ask again",
        c"bad pointer",
        c"not initialized",
        c"no game",
        c"invalid game",
        c"storage too small",
        c"illegal move",
    ];
    let text = texts.get(usize::from(status));
    text.unwrap_or(&c"unknown status").as_ptr()
}
