//! Read what is solid from Tiled, LDtk, Moving AI and text levels into a Sidle world.
