#pragma once

#include "app/window/model/Session.h"

#include <QTextEdit>

namespace warplens::ui {

/// The places of the error or else of the findings, each with its message as the format's tooltip.
QList<QTextEdit::ExtraSelection> underlinesOf(Session& session);

} // namespace warplens::ui
