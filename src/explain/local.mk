libwsc_a_SOURCES += \
  src/explain/changes.c \
  src/explain/explain.c src/explain/explain.h \
  src/explain/inquiry.h \
  src/explain/json.c \
  src/explain/margins.c \
  src/explain/steps.c \
  src/explain/text.c
