#pragma once

#include "cli/command.h"

/* Without its function, so that wsc can complete wscrun's options and yet not load libcurl. */
extern const CliCommand cli_wscrun_usage;
