libwsc_a_SOURCES += \
  src/export/captions.c src/export/captions.h \
  src/export/caveats.c src/export/caveats.h \
  src/export/dot.c src/export/dot.h \
  src/export/export.c src/export/export.h \
  src/export/layout.c src/export/layout.h \
  src/export/markup.c src/export/markup.h \
  src/export/names.c src/export/names.h \
  src/export/pomdp.c src/export/pomdp.h \
  src/export/prism.c src/export/prism.h \
  src/export/prism_terms.c src/export/prism_terms.h \
  src/export/svg.c src/export/svg.h \
  src/export/text.c src/export/text.h \
  src/export/wire.c src/export/wire.h \
  src/export/bpel/bpel.c src/export/bpel/bpel.h \
  src/export/bpel/descriptor.c \
  src/export/bpel/direct.c src/export/bpel/direct.h \
  src/export/bpel/draft.c src/export/bpel/draft.h \
  src/export/bpel/forms.h \
  src/export/bpel/interfaces.c src/export/bpel/interfaces.h \
  src/export/bpel/paths.c src/export/bpel/paths.h \
  src/export/bpel/process.c src/export/bpel/process.h \
  src/export/bpel/readable.c \
  src/export/bpel/relay.c src/export/bpel/relay.h \
  src/export/bpel/routes.c src/export/bpel/routes.h \
  src/export/bpel/slots.h \
  src/export/bpel/standalone.c src/export/bpel/standalone.h \
  src/export/bpel/table.c \
  src/export/bpel/terms.c src/export/bpel/terms.h \
  src/export/bpmn/bpmn.c src/export/bpmn/bpmn.h \
  src/export/bpmn/diagram.c src/export/bpmn/diagram.h \
  src/export/bpmn/worker.c src/export/bpmn/worker.h
