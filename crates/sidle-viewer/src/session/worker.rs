//! A pane's own thread. A slow resolver holds up nobody else, and an engine need not be `Send`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Instant;

use super::frame::Frame;
use super::setup::Stage;
use super::stepper::{Driver, Stepper};
use super::tape::Input;

enum Order {
    Resume(Driver, Stage, Box<Frame>),
    Step(Input),
}

/// The next frame, or why there will be none.
pub(super) type Reply = Result<Frame, String>;

pub(super) struct Worker {
    orders: Sender<(u64, Order)>,
    replies: Receiver<(u64, Reply)>,
    /// Raised at each resume, which voids all orders and replies from before it.
    epoch: Arc<AtomicU64>,
}

impl Worker {
    pub fn spawn() -> Self {
        let ((orders, inbox), (outbox, replies)) = (channel(), channel());
        let epoch = Arc::<AtomicU64>::default();
        let current = Arc::clone(&epoch);
        // If it cannot start, the closed channel tells the pane so.
        let _ = std::thread::Builder::new()
            .name("pane".into())
            .spawn(move || work(&inbox, &outbox, &current));
        Self { orders, replies, epoch }
    }

    pub fn resume(&self, driver: Driver, stage: Stage, frame: Frame) {
        self.epoch.fetch_add(1, Ordering::Relaxed);
        self.send(Order::Resume(driver, stage, Box::new(frame)));
    }

    pub fn step(&self, input: Input) {
        self.send(Order::Step(input));
    }

    /// The next reply, if there is one by the deadline.
    pub fn receive(&self, deadline: Instant) -> Option<Reply> {
        loop {
            match self.replies.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok((epoch, reply)) if epoch == self.epoch.load(Ordering::Relaxed) => {
                    break Some(reply);
                }
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => break None,
                Err(RecvTimeoutError::Disconnected) => {
                    break Some(Err("the resolver crashed: see the terminal".into()));
                }
            }
        }
    }

    fn send(&self, order: Order) {
        // A thread that has died is reported by `receive`.
        let _ = self.orders.send((self.epoch.load(Ordering::Relaxed), order));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.epoch.fetch_add(1, Ordering::Relaxed);
    }
}

fn work(orders: &Receiver<(u64, Order)>, replies: &Sender<(u64, Reply)>, current: &AtomicU64) {
    let mut stepper: Option<Stepper> = None;
    for (epoch, order) in
        orders.iter().filter(|(epoch, _)| *epoch == current.load(Ordering::Relaxed))
    {
        let reply = match (order, &mut stepper) {
            (Order::Resume(driver, stage, frame), _) => {
                match Stepper::new(&driver, stage, *frame, stepper.take()) {
                    Ok(resumed) => {
                        stepper = Some(resumed);
                        continue;
                    }
                    Err(error) => Err(error),
                }
            }
            (Order::Step(input), Some(stepper)) => stepper.step(input),
            (Order::Step(_), None) => continue,
        };
        if replies.send((epoch, reply.map_err(|error| error.to_string()))).is_err() {
            return;
        }
    }
}
