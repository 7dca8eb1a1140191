//! Memory that is counted against the limit for as long as it is held.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::resources::Shared;
use crate::{Error, Resources, Result};

/// Bytes that count against the limit until this is dropped.
#[derive(Debug)]
pub struct Reservation {
    bytes: u64,
    shared: Arc<Shared>,
}

/// A slice on the heap, with its reservation.
#[derive(Debug)]
pub struct Buffer<T> {
    items: Vec<T>,
    reservation: Reservation,
}

#[doc(hidden)]
impl Resources {
    /// `len` copies of `value`, or an error where `vec!` would abort.
    pub fn allocate<T: Clone>(&self, len: usize, value: T) -> Result<Vec<T>> {
        self.check_limits(bytes_of::<T>(len as u64), 0)?;
        filled(len, value)
    }

    /// The bytes that can still be reserved.
    pub fn free_memory(&self) -> u64 {
        let reserved = self.shared.reserved.load(Relaxed);
        self.memory_limit().saturating_sub(reserved)
    }

    /// Adds `bytes` to the running total, unless that would pass the limit.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation> {
        let shared = Arc::clone(&self.shared);
        let mut reservation = Reservation { bytes: 0, shared };
        reservation.raise_to(bytes, self)?;
        Ok(reservation)
    }

    /// Raises `reservation` to at least `bytes`. The command uses this to count its input.
    pub fn raise(&self, reservation: &mut Option<Reservation>, bytes: u64) -> Result<()> {
        match reservation {
            Some(held) => held.raise_to(bytes, self),
            None => self.reserve(bytes).map(|held| *reservation = Some(held)),
        }
    }

    /// `len` copies of `value`.
    pub fn buffer<T: Clone>(&self, len: u64, value: T) -> Result<Buffer<T>> {
        let mut buffer = self.hold(Vec::new())?;
        buffer.grow(len, value, self)?;
        Ok(buffer)
    }

    /// `collect`, with an error where that would pass the limit.
    pub fn collect<T>(&self, mut items: impl Iterator<Item = T>) -> Result<Buffer<T>> {
        let mut buffer = self.hold(Vec::new())?;
        items.try_for_each(|item| buffer.push(item, self))?;
        Ok(buffer)
    }

    /// Counts a vector that a kernel made under a reservation of its own.
    pub fn hold<T>(&self, items: Vec<T>) -> Result<Buffer<T>> {
        let reservation = self.reserve(bytes_of::<T>(items.capacity() as u64))?;
        Ok(Buffer { items, reservation })
    }
}

impl Reservation {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Reserves as much more as makes `bytes` in all.
    pub fn raise_to(&mut self, bytes: u64, resources: &Resources) -> Result<()> {
        let (more, limit) = (bytes.saturating_sub(self.bytes), resources.memory_limit());
        let add = |total: u64| total.checked_add(more).filter(|&total| total <= limit);
        let raised = self.shared.reserved.fetch_update(Relaxed, Relaxed, add);
        raised.map_err(|total| Error::over_memory(total.saturating_add(more), limit, None))?;
        self.bytes += more;
        Ok(())
    }

    fn lower_to(&mut self, bytes: u64) {
        let unused = self.bytes.saturating_sub(bytes);
        self.shared.reserved.fetch_sub(unused, Relaxed);
        self.bytes -= unused;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shared.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

impl<T> Buffer<T> {
    /// Adds copies of `value` until there are `len` items.
    pub fn grow(&mut self, len: u64, value: T, resources: &Resources) -> Result<()>
    where
        T: Clone,
    {
        if len > self.items.len() as u64 {
            self.make_room(len, resources)?;
            self.items.resize(len as usize, value);
        }
        Ok(())
    }

    /// Adds one item. The room grows by a quarter at a time, so that little is held in vain.
    #[inline]
    pub fn push(&mut self, item: T, resources: &Resources) -> Result<()> {
        let len = self.items.len();
        if len == self.items.capacity() {
            self.make_room((len + len / 4 + 16) as u64, resources)?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Keeps at most `len` items, and gives back the room of the others.
    pub fn shrink(&mut self, len: usize) {
        self.items.truncate(len);
        self.items.shrink_to_fit();
        let bytes = bytes_of::<T>(self.items.capacity() as u64);
        self.reservation.lower_to(bytes);
    }

    fn make_room(&mut self, len: u64, resources: &Resources) -> Result<()> {
        let before = self.reservation.bytes;
        self.reservation.raise_to(bytes_of::<T>(len), resources)?;
        make_room(&mut self.items, len).inspect_err(|_| self.reservation.lower_to(before))
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// `vec![value; len]` with an error in place of an abort, for memory that is reserved already.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    make_room(&mut items, len as u64)?;
    items.resize(len, value);
    Ok(items)
}

pub fn bytes_of<T>(len: u64) -> u64 {
    len.saturating_mul(size_of::<T>() as u64)
}

fn make_room<T>(items: &mut Vec<T>, len: u64) -> Result<()> {
    let more = usize::try_from(len).unwrap_or(usize::MAX) - items.len();
    let needed = bytes_of::<T>(len);
    let refusal = |_| Error::OutOfMemory { needed };
    items.try_reserve_exact(more).map_err(refusal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buffers_share_one_total_until_they_are_dropped() {
        let resources = Resources::default().with_memory(1_000);
        let mut first = resources.buffer(300, 0u16).unwrap();
        let refusal = Error::over_memory(1_200, 1_000, None);
        let second = resources.clone().buffer(600, 0u8);
        assert_eq!(second.unwrap_err(), refusal);
        assert_eq!(first.grow(600, 0, &resources), Err(refusal));
        assert_eq!(resources.free_memory(), 400);
        drop(first);
        assert_eq!(resources.free_memory(), 1_000);
    }

    #[test]
    fn what_the_system_refuses_is_not_held() {
        let resources = Resources::default().with_memory(u64::MAX);
        let mut buffer = resources.buffer(1, 0u8).unwrap();
        let needed = u64::MAX - 1;
        assert_eq!(
            buffer.grow(needed, 0, &resources),
            Err(Error::OutOfMemory { needed })
        );
        assert_eq!(resources.free_memory(), u64::MAX - 1);
    }
}
