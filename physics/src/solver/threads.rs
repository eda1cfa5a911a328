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
    use std::sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    };

    use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

    use super::Threads;

    /// A thread that has nothing to do lets other programs run this often.
    const POLLS_BETWEEN_YIELDS: u64 = 256;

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
            for polls in (1_u64..).take_while(|_| !is_done.load(Ordering::Relaxed)) {
                if rayon::yield_now() == Some(Yield::Idle) && polls % POLLS_BETWEEN_YIELDS == 0 {
                    std::thread::yield_now();
                }
            }
            None
        });
        results.swap_remove(0).expect("the first thread does the work")
    }

    /// A thread has the same share of the items every time, since its cache still holds them.
    pub fn for_each<T: Send>(threads: usize, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let items: Vec<_> = items.map(|item| Mutex::new(Some(item))).collect();
        let share =
            |thread: usize| &items[thread * items.len() / threads..(thread + 1) * items.len() / threads];
        let take = |item: &Mutex<Option<T>>| item.try_lock().ok().and_then(|mut item| item.take());
        let help = || {
            let own = rayon::current_thread_index().unwrap_or(0);
            share(own).iter().filter_map(take).for_each(&work);
            // A share's owner is about to reach the first items that are left, and has them in its cache.
            for other in (0..threads).filter(|&other| other != own) {
                share(other).iter().skip(2).rev().map_while(take).for_each(&work);
            }
        };
        rayon::scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| help()));
            help();
        });
        // Those of a thread that never came.
        items.into_iter().filter_map(|item| item.into_inner().ok()?).for_each(&work);
    }
}
