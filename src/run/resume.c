/* Makes a run's machine, and replays its journal. The scenario may have been edited since, so each
 * call must still be there, be allowed where it was made, and have saved what later calls now
 * expect of it. */
#include "base/clock.h"
#include "export/wire.h"
#include "run/job.h"

#include <math.h>

WscCallRecord wsc_job_intent(const WscJob *job) {
    const WscService *service = &job->engine->settings.scenario->services[job->drive.move.service];
    return (WscCallRecord){
        .service = service->name,
        .effects = service->effects == WSC_UNSAFE ? "unsafe" : "idempotent",
        .detail = service->request->digest,
        .at = wsc_wall_clock(),
        .latency = NAN,
        .exploring = job->drive.move.exploring,
    };
}

static bool saves_enough(const WscOutcome *outcome, const WscCallRecord *call) {
    for (int i = 0; i < outcome->answer_count && !call->settled; i++)
        for (int j = 0; j < outcome->answers[i]->save_count; j++)
            if (!json_object_object_get_ex(call->saved, outcome->answers[i]->saves[j].name, NULL))
                return false;
    return true;
}

static bool replay(WscJob *job, const WscCallRecord *call) {
    const WscEngineSettings *settings = &job->engine->settings;
    WscStep step = {.service = wsc_scenario_service(settings->scenario, call->service),
                    .cost = call->cost,
                    .exploring = call->exploring};
    if (step.service == WSC_NONE)
        return false;
    const WscService *service = &settings->scenario->services[step.service];
    step.outcome = wsc_service_outcome(service, call->outcome);
    if (step.outcome == WSC_NONE || !saves_enough(&service->outcomes[step.outcome], call))
        return false;
    job->drive.had_effects |= service->effects != WSC_NO_EFFECTS;
    g_autoptr(json_object) saved = wsc_secrets_unseal(settings->secrets, job->inputs, call->saved);
    return wsc_run_replay(job->drive.run, &step, saved);
}

static WscResumption refuse(const WscCallRecord *call, WscDiags *diags) {
    wsc_error(diags, WSC_NOWHERE,
              "the scenario has changed under this run, and no longer fits its call of '%s': "
              "finish the run with the scenario as it was",
              call->service);
    return WSC_RESUME_REFUSED;
}

static WscResumption take_up(WscJob *job, const WscCallRecord *intent, WscDiags *diags) {
    const WscScenario *scenario = job->engine->settings.scenario;
    WscDrive *drive = &job->drive;
    int service = wsc_scenario_service(scenario, intent->service);
    if (service == WSC_NONE || !scenario->services[service].request ||
        !wsc_position_allows(wsc_run_position(drive->run), service))
        return refuse(intent, diags);
    drive->move = (WscMove){.service = service, .exploring = intent->exploring};
    WscCallRecord now = wsc_job_intent(job);
    bool same_request = g_strcmp0(intent->detail, now.detail) == 0;
    if (scenario->services[service].effects == WSC_NO_EFFECTS) /* declared harmless since */
        return same_request ? WSC_RESUME_RETRY : refuse(intent, diags);
    drive->maybe_carried_out = drive->had_effects = true;
    return same_request && g_strcmp0(intent->effects, now.effects) == 0 ? WSC_RESUME_RETRY
                                                                        : WSC_RESUME_DOUBT;
}

/* An exported process makes SOAP calls itself, and the journal hears of them only later. */
static bool may_lack_calls(const WscJob *job) {
    const WscScenario *scenario = job->engine->settings.scenario;
    if (job->hooks->steer || !g_str_has_prefix(job->id, WSC_STEERED_PREFIX))
        return false;
    for (int i = 0; i < scenario->service_count; i++)
        if (scenario->services[i].effects != WSC_NO_EFFECTS && scenario->services[i].request &&
            scenario->services[i].request->soap.wsdl)
            return true;
    return false;
}

static bool prepare(WscJob *job, WscDiags *diags) {
    WscEngine *engine = job->engine;
    const WscEngineSettings *settings = &engine->settings;
    WscDrive *drive = &job->drive;
    if (!job->inputs)
        return wsc_error(diags, WSC_NOWHERE, "the stored inputs do not fit the scenario");
    drive->steered = job->hooks->steer != NULL;
    if (may_lack_calls(job))
        return wsc_error(diags, WSC_NOWHERE,
                         "an exported process began this run, and may have made SOAP calls that "
                         "the store lacks");
    drive->run = wsc_run_new(settings->advisor, job->inputs, settings->max_calls, diags);
    if (!drive->run || !settings->mock)
        return drive->run != NULL;
    g_autofree char *id = NULL;
    if (!g_hash_table_steal_extended(engine->kept_mock_runs, job->id, (void **)&id,
                                     (void **)&drive->mock_run))
        drive->mock_run = wsc_mock_run_new(settings->mock, engine->mock_runs++, job->inputs, diags);
    return drive->mock_run != NULL;
}

WscResumption wsc_job_resume(WscJob *job, WscDiags *diags) {
    WscDrive *drive = &job->drive;
    if (!prepare(job, diags))
        return WSC_RESUME_REFUSED;
    if (!drive->past_calls)
        return WSC_RESUME_CLEAN;
    g_autoptr(WscCalls) calls = wsc_calls_parse(drive->past_calls, diags);
    g_autoptr(WscCalls) intents = wsc_calls_parse(drive->past_intent, diags);
    if (!calls || !intents)
        return WSC_RESUME_REFUSED;
    for (size_t i = 0; i < calls->count; i++) {
        if (calls->at[i].set_aside)
            drive->set_aside_cost += calls->at[i].cost;
        else if (!replay(job, &calls->at[i]))
            return refuse(&calls->at[i], diags);
    }
    drive->call_count = (int)calls->count;
    return intents->count ? take_up(job, &intents->at[0], diags) : WSC_RESUME_CLEAN;
}
