//! Move a 2D character through a level without sticking, shaking or passing through walls.
