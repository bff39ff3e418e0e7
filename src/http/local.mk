libwsc_a_SOURCES += src/http/client.h
libwsc_a_SOURCES += src/http/server.h
