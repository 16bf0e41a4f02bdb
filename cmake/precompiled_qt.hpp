// Added to precompiled.hpp for the modules that use Qt.

#include <QtWidgets>
