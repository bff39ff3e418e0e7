# A job has stopped reporting, and no one can see why. Costs are minutes, and the odds are made up.
#
# Checks are cheap but vague. Each remedy cures one cause, so one that fails is evidence too. The
# plan looks, acts, and pages the engineer on call when nothing cheaper is likely to work.
#
#   wscrun stuck-job.yaml --mock -i job=nightly-export
name: stuck-job
inputs:
  job: {default: nightly-export}
variables:
  running: [no, yes]
hidden:
  cause: {slow: 40%, deadlock: 25%, disk_full: 20%, bad_input: 15%}
goal: running
give_up: 90 # page the engineer on call
services:
  wait:
    cost: 5
    calls: unlimited
    delay: 100ms # minutes, in real life
    request: {url: "${env.OPS_URL}/jobs/${input.job}"}
    outcomes:
      moving:
        p: {cause == slow: 60%, else: 0}
        match: body.state == "running"
        set: {running: yes}
      silent:
        match: body.state == "silent"
  check_cpu:
    cost: 1
    calls: 2
    request: {url: "${env.OPS_URL}/jobs/${input.job}/metrics"}
    outcomes:
      busy:
        p: {cause == slow: 85%, cause == bad_input: 50%, else: 10%}
        match: body.cpu_percent >= 20
      idle:
        match: body.cpu_percent < 20
  read_log:
    cost: 2
    request: {url: "${env.OPS_URL}/jobs/${input.job}/log"}
    outcomes:
      write_error:
        p: {cause == disk_full: 80%, else: 5%}
        match: body.last_error == "write"
      parse_error:
        p: {cause == bad_input: 70%, else: 5%}
        match: body.last_error == "parse"
      nothing:
  remedy:
    request: {method: POST, idempotency_key: Idempotency-Key}
    outcomes:
      cured: {match: body.state == "running", set: {running: yes}}
      still_stuck: {match: body.state == "silent"}
    providers:
      restart:
        cost: 20 # the work so far is lost
        request: {url: "${env.OPS_URL}/jobs/${input.job}/restart"}
        outcomes:
          cured: {p: {cause == deadlock: 95%, cause == slow: 90%, else: 0}}
      free_disk:
        cost: 10
        request: {url: "${env.OPS_URL}/jobs/${input.job}/free-disk"}
        outcomes:
          cured: {p: {cause == disk_full: 90%, else: 0}}
      skip_record:
        cost: 30 # someone must repair the data later
        request: {url: "${env.OPS_URL}/jobs/${input.job}/skip-record"}
        outcomes:
          cured: {p: {cause == bad_input: 85%, else: 0}}
