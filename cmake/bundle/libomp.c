// OpenMP for a team of one thread, which is how we train. The real library ends the process if it finds a
// second copy of itself there, such as that of the user's own PyTorch.
// NOLINTBEGIN(readability-identifier-naming)
void GOMP_parallel(void (*work)(void*), void* data, unsigned threads, unsigned flags) {
  (void)threads;
  (void)flags;
  work(data);
}

void GOMP_barrier(void) {}
// NOLINTEND(readability-identifier-naming)

void omp_set_num_threads(int threads) {
  (void)threads;
}

int omp_get_max_threads(void) {
  return 1;
}

int omp_get_num_threads(void) {
  return 1;
}

int omp_get_thread_num(void) {
  return 0;
}

int omp_in_parallel(void) {
  return 0;
}

int omp_get_num_places(void) {
  return 0;
}
