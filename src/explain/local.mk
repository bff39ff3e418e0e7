libwsc_a_SOURCES += src/explain/changes.c
libwsc_a_SOURCES += src/explain/explain.c
libwsc_a_SOURCES += src/explain/explain.h
libwsc_a_SOURCES += src/explain/inquiry.h
libwsc_a_SOURCES += src/explain/json.c
libwsc_a_SOURCES += src/explain/margins.c
libwsc_a_SOURCES += src/explain/steps.c
libwsc_a_SOURCES += src/explain/text.c
