package orrery;

/** A line of one of the project's files. */
record Place(String file, int line, String function) {}
