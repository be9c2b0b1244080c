#include "pool/job.h"

void job_free(struct job *job)
{
    scenario_case_free(&job->item);
    outcome_free(&job->outcome);
    buffer_free(&job->warning);
    free(job->transcript);
    free(job->keep);
    *job = (struct job){0};
}
