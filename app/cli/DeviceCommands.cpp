#include "app/cli/Command.h"
#include "gpu/MeasurementReport.h"
#include "gpu/driver/Driver.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace warplens::cli {
namespace {

using namespace measuring;

[[noreturn]] void fail(const Diagnostic& diagnostic)
{
    fmt::print(stderr, "warplens-cli: {}\n", diagnostic.message);
    throw CLI::RuntimeError(static_cast<int>(statusFor(diagnostic)));
}

void send(const Reply& reply)
{
    print(writeReply(reply));
    // Nobody listens any more, as when the window has cancelled a measurement on another machine.
    if (std::fflush(stdout) != 0)
        fail({.message = "the output was closed"});
}

void listDevices(bool asJson)
{
    const Expected<std::vector<Device>> devices = findDevices();
    if (asJson)
        send(devices ? DeviceList{*devices} : DeviceList{.whatIsMissing = devices.error().message});
    if (!devices)
        fail(devices.error());
    if (!asJson) {
        Terminal page = newPage();
        printDevices(page, *devices);
        print(page.text());
    }
}

void measureBatch()
{
    std::string line;
    std::getline(std::cin, line);
    const Expected<Batch> batch = readBatch(line);
    if (!batch)
        fail(batch.error());
    Measurer measurer(load, batch->device, batch->timeLimitSeconds);
    send(measurer.measureAll(batch->sources, batch->options, send));
}

} // namespace

void addDeviceCommands(CLI::App& app)
{
    CLI::App* devices = app.add_subcommand("devices", "List this machine's GPUs, or say what is missing");
    const CLI::Option* json = devices->add_flag("--json")->description("Write JSON");
    devices->callback([json] { listDevices(json->count() > 0); });

    app.add_subcommand("measure-batch", "Measure the texts that the window sends to standard input")
        ->callback(measureBatch);
}

} // namespace warplens::cli
