extern "C" const char* farewell() {
  return "see " ORRERY_ENV "/share/a:" ORRERY_ENV "/etc/b";
}
