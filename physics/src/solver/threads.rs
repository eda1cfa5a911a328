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
    use std::{
        collections::VecDeque,
        sync::{
            Mutex, MutexGuard, PoisonError,
            atomic::{AtomicBool, Ordering},
        },
    };

    use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

    use super::Threads;

    /// One step at a time has it.
    static POOL: Mutex<Option<ThreadPool>> = Mutex::new(None);

    fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
        mutex.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets its flag when the work ends, even by a panic.
    struct SetOnDrop<'a>(&'a AtomicBool);

    impl Drop for SetOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn stand_by<T: Send>(count: Option<usize>, most: usize, work: impl FnOnce(Threads) -> T + Send) -> T {
        let free = || if rayon::current_thread_index().is_some() { 1 } else { rayon::current_num_threads() };
        let count = count.unwrap_or_else(free).min(most);
        if count == 1 {
            return work(Threads::ONE);
        }
        let mut pool = lock(&POOL);
        pool.take_if(|pool| pool.current_num_threads() != count);
        let new = || ThreadPoolBuilder::new().num_threads(count).build().expect("threads can be started");
        let (work, is_done) = (Mutex::new(Some(work)), AtomicBool::new(false));
        let mut results = pool.get_or_insert_with(new).broadcast(|thread| {
            if thread.index() == 0 {
                let _done = SetOnDrop(&is_done);
                return lock(&work).take().map(|work| work(Threads(count)));
            }
            // Waking a thread takes longer than most stages do, so the others poll until the step ends.
            while !is_done.load(Ordering::Relaxed) {
                if rayon::yield_now() == Some(Yield::Idle) {
                    std::thread::yield_now();
                }
            }
            None
        });
        results.swap_remove(0).expect("the first thread does the work")
    }

    /// A thread has the same share of the items every time, since its cache still holds them.
    pub fn for_each<T: Send>(threads: usize, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let mut items: Vec<_> = items.collect();
        let count = items.len();
        let mut shares: Vec<_> = (0..threads).rev().map(|thread| Mutex::new(VecDeque::from(items.split_off(thread * count / threads)))).collect();
        shares.reverse();
        let take_all = |leave: usize| {
            let own = &shares[rayon::current_thread_index().unwrap_or(0)];
            // A thread that runs this a second time is standing in for one that has not come.
            let leave = if lock(own).is_empty() { 0 } else { leave };
            std::iter::from_fn(|| lock(own).pop_front()).for_each(&work);
            for other in &shares {
                std::iter::from_fn(|| Some(lock(other)).filter(|it| it.len() > leave)?.pop_back()).for_each(&work);
            }
        };
        rayon::scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| take_all(1)));
            take_all(1);
        });
        shares.iter().for_each(|share| lock(share).drain(..).for_each(&work));
    }
}
