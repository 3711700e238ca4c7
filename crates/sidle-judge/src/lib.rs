//! Find tunnels, snags, jitter and other faults in a trace of 2D movement.
