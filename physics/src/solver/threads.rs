//! Shares the tiles of a step between threads. A browser has only one.

/// Whether a step may share out its work.
#[derive(Clone, Copy)]
pub struct Threads(usize);

impl Threads {
    pub const ONE: Self = Self(1);

    /// In any order.
    pub fn for_each<T: Send>(self, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        match self.0 {
            #[cfg(not(target_arch = "wasm32"))]
            threads @ 2.. => pool::for_each(threads, items, work),
            _ => items.for_each(work),
        }
    }

    /// Has so many threads stand by during `work`. `None` is as many as rayon's global pool has, or one within that
    /// pool, whose other threads are taken to be busy.
    pub fn stand_by<T: Send>(count: Option<usize>, most: usize, work: impl FnOnce(Self) -> T + Send) -> T {
        match (count, most) {
            #[cfg(not(target_arch = "wasm32"))]
            (None | Some(2..), 2..) => pool::stand_by(count, most, work),
            _ => work(Self::ONE),
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[expect(clippy::disallowed_methods, reason = "this is the engine's only use of threads")]
mod pool {
    use std::sync::{Arc, Mutex, PoisonError};

    use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

    use super::Threads;

    /// One step at a time has it.
    static POOL: Mutex<Option<ThreadPool>> = Mutex::new(None);

    pub fn stand_by<T: Send>(count: Option<usize>, most: usize, work: impl FnOnce(Threads) -> T + Send) -> T {
        let free = || if rayon::current_thread_index().is_some() { 1 } else { rayon::current_num_threads() };
        let count = count.unwrap_or_else(free).min(most);
        if count == 1 {
            return work(Threads::ONE);
        }
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        pool.take_if(|pool| pool.current_num_threads() != count);
        let new = || ThreadPoolBuilder::new().num_threads(count).build().expect("threads can be started");
        pool.get_or_insert_with(new).install(|| {
            // Waking a thread takes longer than most stages do, so the others poll until the step ends.
            let (running, own) = (Arc::new(()), rayon::current_thread_index());
            let step = Arc::downgrade(&running);
            rayon::spawn_broadcast(move |thread| {
                while Some(thread.index()) != own && step.strong_count() > 0 {
                    if rayon::yield_now() == Some(Yield::Idle) {
                        std::thread::yield_now();
                    }
                }
            });
            work(Threads(count))
        })
    }

    /// A thread that polls must never wait for another, so there is no nested `join` here.
    pub fn for_each<T: Send>(threads: usize, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let items: Vec<_> = items.map(|item| Mutex::new(Some(item))).collect();
        let take_all = || {
            // Each begins with the same tiles every time, which its cache still holds, and then helps from the far end.
            let own = rayon::current_thread_index().unwrap_or(0);
            let [start, end] = [own, own + 1].map(|thread| thread * items.len() / threads);
            let others = items[end..].iter().chain(&items[..start]).rev();
            let untaken = items[start..end].iter().chain(others).filter_map(|item| item.try_lock().ok()?.take());
            untaken.for_each(&work);
        };
        rayon::scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| take_all()));
            take_all();
        });
    }
}
