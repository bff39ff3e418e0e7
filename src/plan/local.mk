libwsc_a_SOURCES += src/plan/branches.c src/plan/branches.h
libwsc_a_SOURCES += src/plan/plan.c src/plan/plan.h
libwsc_a_SOURCES += src/plan/chain.c src/plan/chain.h
libwsc_a_SOURCES += src/plan/evaluate.c src/plan/evaluate.h
libwsc_a_SOURCES += src/plan/merge.c
libwsc_a_SOURCES += src/plan/json.c src/plan/json.h
libwsc_a_SOURCES += src/plan/check.c src/plan/check.h
