libwsc_a_SOURCES += src/solve/belief_planner.h
libwsc_a_SOURCES += src/solve/belief_planner.c
