#include "app/window/desktop/Assets.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QIcon>
#include <QPainter>
#include <QSvgRenderer>

namespace warplens::ui {

void setIcon()
{
    QSvgRenderer drawing(QString(":/icons/warplens.svg"));
    QIcon icon;
    for (const int side : {16, 32, 64, 128}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        drawing.render(&painter);
        painter.end();
        icon.addPixmap(pixmap);
    }
    QApplication::setWindowIcon(icon);
    QApplication::setDesktopFileName("warplens");
}

void addBundledFonts()
{
    const QDir folder(QApplication::applicationDirPath() + "/../share/warplens/fonts");
    if (!folder.exists())
        return;
    if (!QFile::exists("/etc/fonts/fonts.conf") && qEnvironmentVariableIsEmpty("FONTCONFIG_FILE"))
        qputenv("FONTCONFIG_FILE", QFile::encodeName(folder.absoluteFilePath("fonts.conf")));
    for (const QFileInfo& font : folder.entryInfoList({"*.otf", "*.ttf"}))
        QFontDatabase::addApplicationFont(font.filePath());
}

} // namespace warplens::ui
