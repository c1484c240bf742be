//! The faults of a machine that only Linux shows: the limits of the user's shell, and the kernel's out-of-memory killer.

use std::sync::LazyLock;

use rustix::process::{Resource, getrlimit};

use crate::process::outcome::Usage;
use crate::process::{Ending, Launch, Limits, MachineFault, Run};

/// How the JVM and AddressSanitizer report that they cannot reserve their address space.
const RESERVATION_FAILURES: [&str; 4] = [
    "Error occurred during initialization of VM",
    "insufficient memory for the Java Runtime",
    "unable to create native thread",
    "ReserveShadowMemoryRange failed",
];

static KILLS_AT_START: LazyLock<Option<u64>> = LazyLock::new(kills_for_memory);

/// How many processes the kernel has killed to free memory.
fn kills_for_memory() -> Option<u64> {
    super::procfs::number_after("/proc/vmstat", "oom_kill ")
}

/// The most that this process can grant to a program.
pub(super) fn ceiling(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// A limit that would cut a run short without leaving any sign.
pub(super) fn before(launch: &Launch, limits: &Limits) -> Option<MachineFault> {
    LazyLock::force(&KILLS_AT_START);
    let needs = [
        (Resource::Fsize, limits.output, 'f'),
        (Resource::As, limits.memory, 'v'),
        (Resource::Data, limits.memory, 'd'),
    ];
    // Compilers and the jury's programs have generous limits, and complain when they are refused anything.
    let is_solution = !launch.may_fork;
    let lacking = needs
        .into_iter()
        .find(|&(resource, need, _)| is_solution && ceiling(resource) < need);
    lacking.map(|(.., option)| MachineFault::LowLimit(option))
}

/// The fault behind a run that has failed, if there is one.
pub(super) fn after(
    launch: &Launch,
    limits: &Limits,
    run: &Run,
    usage: &Usage,
) -> Option<MachineFault> {
    let was_killed = run.ending == Ending::Signalled(libc::SIGKILL);
    let may_have_lost_a_child = launch.may_fork && matches!(run.ending, Ending::Exited(1..));
    let stack = ceiling(Resource::Stack);
    // A small peak is hidden by the supervisor's own. Half is enough, since large frames leave pages untouched.
    let has_filled_stack = stack < limits.stack.unwrap_or(limits.memory)
        && run.ending == Ending::Signalled(libc::SIGSEGV)
        && usage.peak_memory.max(usage.touched_memory) >= stack / 2;
    let is_space_limited = getrlimit(Resource::As).current.is_some();

    if (was_killed || may_have_lost_a_child) && kills_for_memory() > *KILLS_AT_START {
        Some(MachineFault::NoMemory)
    } else if was_killed && run.cpu.as_secs() + 1 >= ceiling(Resource::Cpu) {
        Some(MachineFault::LowLimit('t'))
    } else if has_filled_stack {
        Some(MachineFault::LowLimit('s'))
    } else if is_space_limited && run.says_any(&RESERVATION_FAILURES) {
        Some(MachineFault::LowLimit('v'))
    } else if ceiling(Resource::Fsize) <= limits.output
        && (run.ending == Ending::OverOutput || run.stdout.len() as u64 == ceiling(Resource::Fsize))
    {
        Some(MachineFault::LowLimit('f'))
    } else {
        None
    }
}
