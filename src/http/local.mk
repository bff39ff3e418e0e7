libwsc_a_SOURCES += \
  src/http/client.c src/http/client.h \
  src/http/descriptors.c src/http/descriptors.h \
  src/http/guard.c src/http/guard.h \
  src/http/listener.c src/http/listener.h \
  src/http/reply.c \
  src/http/server.c src/http/server.h \
  src/http/transfer.c src/http/transfer.h
