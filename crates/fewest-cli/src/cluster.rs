//! The MPI job that this process was launched in, if any.

use fewest::Cluster;
use fewest_puzzles::Result;
use fewest_puzzles::text::message;

/// What Open MPI, MPICH and Slurm's `PMIx` set for each rank.
const LAUNCH_VARIABLES: [&str; 3] = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK"];

fn is_launched() -> bool {
    LAUNCH_VARIABLES.iter().any(|name| std::env::var_os(name).is_some())
}

pub trait Job: Cluster {
    /// How many ranks share this machine's memory.
    fn neighbours(&self) -> usize;
    /// The bytes that this rank has sent to others.
    fn bytes_sent(&self) -> u64;

    fn bytes_sent_by_all(&self) -> u64 {
        self.gather(&self.bytes_sent().to_string()).iter().filter_map(|bytes| bytes.parse::<u64>().ok()).sum()
    }

    /// What each rank says.
    fn gather(&self, message: &str) -> Vec<String> {
        let mut incoming = vec![Vec::new(); self.ranks()];
        self.exchange(&vec![message.as_bytes().to_vec(); self.ranks()], &mut incoming);
        incoming.iter().map(|bytes| String::from_utf8_lossy(bytes).into_owned()).collect()
    }
}

#[cfg(not(feature = "mpi"))]
pub fn join() -> Result<Option<Box<dyn Job>>> {
    // `PMIx` sets no size of its own, so a launch is taken to have several ranks unless it says not.
    let mut sizes =
        ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"].iter().flat_map(std::env::var);
    if is_launched() && sizes.next().is_none_or(|size| size != "1") {
        let error = fewest_puzzles::Error::new(message!("built-without-mpi"));
        return Err(error.help(message!("build-with-mpi")));
    }
    Ok(None)
}

#[cfg(feature = "mpi")]
pub fn join() -> Result<Option<Box<dyn Job>>> {
    let unusable = || fewest_puzzles::Error::new(message!("mpi-unusable"));
    is_launched()
        .then(|| world::World::join().map(|world| Box::new(world) as Box<dyn Job>).ok_or_else(unusable))
        .transpose()
}

#[cfg(feature = "mpi")]
mod world {
    use std::cell::Cell;

    use mpi::environment::Universe;
    use mpi::topology::SimpleCommunicator;
    use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};

    /// MPI counts bytes in 32 bits, so a round goes in pieces. These are short enough that every
    /// large census makes several.
    const LONGEST_MESSAGE: usize = 4 << 20;

    pub struct World {
        all: SimpleCommunicator,
        neighbours: usize,
        sent: Cell<u64>,
        _universe: Universe,
    }

    impl World {
        pub fn join() -> Option<Self> {
            let (universe, _) = mpi::initialize_with_threading(mpi::Threading::Funneled)?;
            // Unwinding would finalise MPI, which waits for ranks that are waiting for this one.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                report(panic);
                std::process::abort();
            }));
            let all = universe.world();
            let neighbours = all.split_shared(0).size() as usize;
            Some(Self { all, neighbours, sent: Cell::new(0), _universe: universe })
        }
    }

    impl fewest::Cluster for World {
        fn rank(&self) -> usize {
            self.all.rank() as usize
        }

        fn ranks(&self) -> usize {
            self.all.size() as usize
        }

        fn exchange(&self, outgoing: &[Vec<u8>], incoming: &mut [Vec<u8>]) {
            let (rank, ranks) = (self.rank(), self.ranks());
            let (lengths, mut expected): (Vec<_>, _) =
                (outgoing.iter().map(|message| message.len() as u64).collect(), vec![0_u64; ranks]);
            self.all.all_to_all_into(&lengths[..], &mut expected[..]);
            incoming[rank].clone_from(&outgoing[rank]);
            for (to, from) in (1..ranks).map(|step| ((rank + step) % ranks, (rank + ranks - step) % ranks)) {
                incoming[from].resize(expected[from] as usize, 0);
                let (receiver, sender) =
                    (self.all.process_at_rank(to as i32), self.all.process_at_rank(from as i32));
                mpi::request::scope(|scope| {
                    let pieces = outgoing[to].chunks(LONGEST_MESSAGE);
                    let sends: Vec<_> = pieces.map(|piece| receiver.immediate_send(scope, piece)).collect();
                    for piece in incoming[from].chunks_mut(LONGEST_MESSAGE) {
                        sender.receive_into(piece);
                    }
                    for send in sends {
                        send.wait();
                    }
                });
                self.sent.set(self.sent.get() + lengths[to]);
            }
        }
    }

    impl super::Job for World {
        fn neighbours(&self) -> usize {
            self.neighbours
        }

        fn bytes_sent(&self) -> u64 {
            self.sent.get()
        }
    }
}
