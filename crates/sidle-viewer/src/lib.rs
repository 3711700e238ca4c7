//! Watch Sidle resolvers side by side on your own level.
