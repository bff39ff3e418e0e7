libwsc_a_SOURCES += src/solve/belief_planner.h
