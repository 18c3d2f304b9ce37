/* A team whose members are threads, so that the tests of what processes do together need no MPI, and run under the
   sanitizers. It fails the test if the members' calls do not match. */
#ifndef TEAM_H
#define TEAM_H

#include "base/team.h"

#ifdef __linux__
#define HAS_TEAMS
#endif

enum { MOST_MEMBERS = 5 };

/* Runs `work` as each member at once. They must all give the same status, and for a failure the same message, which
   becomes this thread's. */
ps_status run_team(unsigned size, ps_status (*work)(psi_team *team, void *context), void *context);

#endif
