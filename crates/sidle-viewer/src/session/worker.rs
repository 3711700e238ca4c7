//! Where a pane's steps are taken: on a thread of its own, or in a browser between frames. Either
//! way a slow resolver holds up nobody else, and an engine need not be `Send`.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};

use web_time::Instant;

use super::frame::Frame;
use super::stepper::{Start, Stepper};
use super::tape::Input;
use crate::host::Host;

/// With no threads, the share of the time that one pane may take, and the seconds it may save up.
const SHARE: f64 = 0.25;
const MAX_CREDIT: f64 = 0.008;

/// With no threads, a pane stops rather than take step after step of this many seconds.
const LONGEST_STEP: f64 = 0.5;

pub(super) enum Order {
    /// Voids all orders and replies from before it.
    Resume(Box<Start>),
    Step(Input),
}

/// The next frame, or why there will be none.
pub(super) type Reply = Result<Frame, String>;

pub(super) trait Worker {
    fn send(&mut self, order: Order);

    /// The next reply, if there is one by the deadline.
    fn receive(&mut self, deadline: Instant) -> Option<Reply>;
}

pub(super) fn spawn(host: Host) -> Box<dyn Worker> {
    match host {
        Host::Desktop => Box::new(Thread::spawn()),
        Host::Browser => Box::new(Turns::new()),
    }
}

fn obey(order: Order, stepper: &mut Option<Stepper>) -> Option<Reply> {
    let reply = match order {
        Order::Resume(start) => {
            let resumed = Stepper::new(*start, stepper.take());
            Err(resumed.map(|resumed| *stepper = Some(resumed)).err()?)
        }
        Order::Step(input) => stepper.as_mut()?.step(input),
    };
    Some(reply.map_err(|error| error.to_string()))
}

struct Thread {
    orders: Sender<(u64, Order)>,
    replies: Receiver<(u64, Reply)>,
    /// Raised at each resume.
    epoch: Arc<AtomicU64>,
}

impl Thread {
    fn spawn() -> Self {
        let ((orders, inbox), (outbox, replies)) = (channel(), channel());
        let epoch = Arc::<AtomicU64>::default();
        let current = Arc::clone(&epoch);
        let work = move || {
            let mut stepper = None;
            let valid = inbox.iter().filter(|(epoch, _)| *epoch == current.load(Ordering::Relaxed));
            let mut replies =
                valid.filter_map(|(epoch, order)| Some((epoch, obey(order, &mut stepper)?)));
            replies.all(|reply| outbox.send(reply).is_ok())
        };
        // If it cannot start, the closed channel tells the pane so.
        let _ = std::thread::Builder::new().name("pane".into()).spawn(work);
        Self { orders, replies, epoch }
    }
}

impl Worker for Thread {
    fn send(&mut self, order: Order) {
        if matches!(order, Order::Resume(..)) {
            self.epoch.fetch_add(1, Ordering::Relaxed);
        }
        // A thread that has died is reported by `receive`.
        let _ = self.orders.send((self.epoch.load(Ordering::Relaxed), order));
    }

    fn receive(&mut self, deadline: Instant) -> Option<Reply> {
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
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.epoch.fetch_add(1, Ordering::Relaxed);
    }
}

/// Works when it is asked for a reply, for as long as it has time in hand. After a long step it is
/// in debt, and sits out some frames.
struct Turns {
    orders: VecDeque<Order>,
    stepper: Option<Stepper>,
    /// In seconds.
    credit: f64,
    paid: Instant,
    was_slow: bool,
}

impl Turns {
    fn new() -> Self {
        let (credit, paid) = (MAX_CREDIT, Instant::now());
        Self { orders: VecDeque::new(), stepper: None, credit, paid, was_slow: false }
    }
}

impl Worker for Turns {
    fn send(&mut self, order: Order) {
        if matches!(order, Order::Resume(..)) {
            self.orders.clear();
        }
        self.orders.push_back(order);
    }

    fn receive(&mut self, _: Instant) -> Option<Reply> {
        self.credit = (self.credit + self.paid.elapsed().as_secs_f64() * SHARE).min(MAX_CREDIT);
        self.paid = Instant::now();
        while self.credit > 0.0 {
            let order = self.orders.pop_front()?;
            let is_resume = matches!(order, Order::Resume(..));
            let reply = obey(order, &mut self.stepper);
            let seconds = std::mem::replace(&mut self.paid, Instant::now()).elapsed().as_secs_f64();
            self.credit -= seconds;
            let too_slow = |seconds: f64| {
                Some(Err(format!("too slow for a browser: a step takes {seconds:.1} s")))
            };
            if is_resume {
                // A step that has begun cannot be stopped, so the first is foreseen.
                let forecast = self.stepper.as_ref().map_or(0.0, Stepper::forecast);
                if forecast > 2.0 * LONGEST_STEP {
                    return too_slow(forecast);
                }
            // One slow step may be the machine's doing.
            } else if std::mem::replace(&mut self.was_slow, seconds > LONGEST_STEP) && self.was_slow
            {
                return too_slow(seconds);
            }
            if reply.is_some() {
                return reply;
            }
        }
        None
    }
}
