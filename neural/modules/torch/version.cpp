// Apart from trainer.cpp, so that a new version does not compile LibTorch's headers again.
extern "C" const char understudy_version[] = UNDERSTUDY_VERSION;  // NOLINT(modernize-avoid-c-arrays)
