//! Limits, threads, the machine, the work folder and the cluster.

pub mod budget;
pub mod cluster;
pub mod disk;
pub mod folder;
pub mod machine;
pub mod manifest;
pub mod options;
pub mod threads;
