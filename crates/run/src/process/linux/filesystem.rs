//! Which files a contained program can open, enforced by Landlock.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, make_bitflags,
};
use rustix::fs::{FileType, Mode, OFlags};

use crate::process::Launch;

/// The newest rights that are used. An older kernel enforces those it knows, and `syscalls` covers the rest.
const LANDLOCK: ABI = ABI::V5;

/// `/usr` is listed by its parts because projects, and so answers, are often kept in `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/etc/ld.so.cache",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// Distributions move parts of a runtime to folders such as `/etc/java-17-openjdk` and link to them.
const RUNTIME_SETTINGS: &[&str] = &["java", "python", "crypto-policies"];

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir});
const DISCARD: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});
/// No symbolic links or pipes: the tool reads results from this folder, and must not be led elsewhere or blocked.
const WORK: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    Execute | ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
});

pub(super) fn supported() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset
        .handle_access(AccessFs::from_all(ABI::V1))
        .and_then(Ruleset::create)
        .is_ok()
}

/// Whether every contained program may read what is at this path.
pub(crate) fn is_readable_by_all(path: &Path) -> bool {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    SYSTEM.iter().any(|folder| real.starts_with(folder))
}

/// The places a program may use, opened once for all its runs.
pub(super) struct Grants(Vec<(OwnedFd, BitFlags<AccessFs>)>);

fn grant(path: &Path, mut rights: BitFlags<AccessFs>) -> Result<(OwnedFd, BitFlags<AccessFs>)> {
    let place = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        .with_context(|| format!("cannot open {}", path.display()))?;
    if !FileType::from_raw_mode(rustix::fs::fstat(&place)?.st_mode).is_dir() {
        rights &= AccessFs::from_file(LANDLOCK);
    }
    Ok((place, rights))
}

impl Grants {
    pub(super) fn open(launch: &Launch, scratch: &Path) -> Result<Self> {
        let system = SYSTEM.iter().map(PathBuf::from).chain(runtime_settings());
        let mut grants: Vec<_> = system.filter_map(|path| grant(&path, READ).ok()).collect();
        for path in launch.readable.iter().chain(launch.command.first()) {
            grants.push(grant(Path::new(path), READ)?);
        }
        grants.push(grant(Path::new("/dev/null"), DISCARD)?);
        grants.push(grant(scratch, WORK)?);
        Ok(Self(grants))
    }

    /// Confines the calling process to these places and to its own folder of `/proc`.
    pub(super) fn enforce(&self) -> Result<()> {
        let own_process = grant(Path::new("/proc/self"), READ)?;
        let mut ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(LANDLOCK))?
            .create()?;
        for (place, rights) in self.0.iter().chain([&own_process]) {
            ruleset = ruleset.add_rule(PathBeneath::new(place, *rights))?;
        }
        ensure!(
            ruleset.restrict_self()?.ruleset != RulesetStatus::NotEnforced,
            "Landlock is not enforced"
        );
        Ok(())
    }
}

fn runtime_settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    let is_setting = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        RUNTIME_SETTINGS.iter().any(|it| name.starts_with(it))
    };
    entries.filter(is_setting).map(|entry| entry.path())
}
