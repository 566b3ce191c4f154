/* Stands in for libruby on other processors, and does to signals what Ruby does. */
#ifdef __cplusplus
extern "C" {
#endif

const char *ruby_signal_name(int number);
void ruby_init(void);
void rb_eval_string(const char *trap);
void ruby_cleanup(int status);

#ifdef __cplusplus
}
#endif
