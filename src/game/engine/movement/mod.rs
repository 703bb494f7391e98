//! Getting about: walking, doors, following and posture.

pub mod doors;
pub mod follow;
pub mod paths;
pub mod portals;
pub mod posture;
pub mod routes;
pub mod walk;
