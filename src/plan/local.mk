libwsc_a_SOURCES += src/plan/branches.c src/plan/branches.h
