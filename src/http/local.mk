libwsc_a_SOURCES += src/http/client.c src/http/client.h
libwsc_a_SOURCES += src/http/descriptors.c src/http/descriptors.h
libwsc_a_SOURCES += src/http/guard.c src/http/guard.h
libwsc_a_SOURCES += src/http/listener.c src/http/listener.h
libwsc_a_SOURCES += src/http/reply.c
libwsc_a_SOURCES += src/http/server.c src/http/server.h
libwsc_a_SOURCES += src/http/transfer.c src/http/transfer.h
