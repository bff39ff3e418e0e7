libwsc_a_SOURCES += src/check/check.c
libwsc_a_SOURCES += src/check/check.h
libwsc_a_SOURCES += src/check/parts.h
libwsc_a_SOURCES += src/check/plan.c
libwsc_a_SOURCES += src/check/reach.c
libwsc_a_SOURCES += src/check/replies.c
libwsc_a_SOURCES += src/check/saved.c
libwsc_a_SOURCES += src/check/templates.c
