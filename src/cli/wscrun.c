#include "cli/modes.h"

int main(int argc, char **argv) {
    return cli_run_command(&cli_wscrun_command, argc, argv);
}
