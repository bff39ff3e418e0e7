libwsc_a_SOURCES += \
  src/check/check.c src/check/check.h \
  src/check/parts.h \
  src/check/plan.c \
  src/check/reach.c \
  src/check/replies.c \
  src/check/saved.c \
  src/check/templates.c
