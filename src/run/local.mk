libwsc_a_SOURCES += \
  src/run/api.c src/run/api.h \
  src/run/batch.c src/run/batch.h \
  src/run/call.h \
  src/run/classify.c src/run/classify.h \
  src/run/engine.c src/run/engine.h \
  src/run/example.h \
  src/run/gateway.c src/run/gateway.h \
  src/run/gateway_message.c src/run/gateway_message.h \
  src/run/gateway_steps.c src/run/gateway_steps.h \
  src/run/identity.c src/run/identity.h \
  src/run/intake.c src/run/intake.h \
  src/run/job.c src/run/job.h \
  src/run/machine.c src/run/machine.h \
  src/run/memory.c src/run/memory.h \
  src/run/metrics.c src/run/metrics.h \
  src/run/mock.h \
  src/run/openapi.c src/run/openapi.h \
  src/run/recording.c src/run/recording.h \
  src/run/regret.c src/run/regret.h \
  src/run/result.c src/run/result.h \
  src/run/resume.c \
  src/run/secrets.c src/run/secrets.h \
  src/run/settle.c src/run/settle.h \
  src/run/sharing.c src/run/sharing.h \
  src/run/simulator.c src/run/simulator.h \
  src/run/table.c src/run/table.h \
  src/run/totals.c src/run/totals.h \
  src/run/worker.c src/run/worker.h \
  src/run/call/call.c \
  src/run/call/caller.c src/run/call/caller.h \
  src/run/call/escapes.c src/run/call/escapes.h \
  src/run/call/judge.c src/run/call/judge.h \
  src/run/call/oauth.c src/run/call/oauth.h \
  src/run/call/redactor.c src/run/call/redactor.h \
  src/run/call/request.c src/run/call/request.h \
  src/run/call/soap.c src/run/call/soap.h \
  src/run/call/stamps.c src/run/call/stamps.h \
  src/run/call/throttle.c src/run/call/throttle.h \
  src/run/call/url.c src/run/call/url.h \
  src/run/call/uses.c src/run/call/uses.h \
  src/run/mock/draft.c src/run/mock/draft.h \
  src/run/mock/draft_logic.c \
  src/run/mock/example.c \
  src/run/mock/mock.c \
  src/run/mock/sample.h \
  src/run/mock/sample_text.c \
  src/run/mock/sample_xml.c
