//! Run, judge, time and compare Sidle resolvers.
