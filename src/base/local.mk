libwsc_a_SOURCES += src/base/arena.c src/base/arena.h
libwsc_a_SOURCES += src/base/diag.c src/base/diag.h
libwsc_a_SOURCES += src/base/file.c src/base/file.h
libwsc_a_SOURCES += src/base/json.c src/base/json.h
libwsc_a_SOURCES += src/base/random.c src/base/random.h
libwsc_a_SOURCES += src/base/text.c src/base/text.h
libwsc_a_SOURCES += src/base/xml.c src/base/xml.h
libwsc_a_SOURCES += src/base/clock.h
