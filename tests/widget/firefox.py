"""Debian's Firefox, driven through Marionette. Playwright can drive only a build of its own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.support.tools import missing

PATIENCE_SECONDS = 120

# Marionette itself turns off updates, telemetry and safe browsing, but only once it has started.
PREFERENCES = {
    "marionette.port": 0,
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.page": 0,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "telemetry.fog.test.localhost_port": -1,
}


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("needs firefox-esr on the PATH")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    # With this variable Firefox stops, and the tests fail, before it would connect to anything but this machine.
    environment = {"PATH": os.environ["PATH"], "HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=environment) as process:
        try:
            driver = Marionette("127.0.0.1", _port(profile / "MarionetteActivePort", process))
            driver.start_session()
            driver.timeout.script = PATIENCE_SECONDS
            yield FirefoxTab(driver)
            driver.delete_session()
        finally:
            process.terminate()


def _port(file, process):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (file.exists() and file.read_text()):
        assert process.poll() is None, "Firefox has stopped."
        assert time.monotonic() < deadline, "Firefox did not start."
        time.sleep(0.05)
    return int(file.read_text())


class FirefoxTab:
    """Has the methods of `ChromiumTab`."""

    def __init__(self, driver):
        self.visit, self._driver = driver.navigate, driver

    def run(self, script, argument=None):
        wrapped = f"return (async (argument) => {{ {script} }})(arguments[0])"
        return self._driver.execute_script(wrapped, [argument], sandbox=None)

    def click(self, index, name):
        self._control(index, name).click()

    def write(self, index, name, text):
        field = self._control(index, name)
        field.clear()
        field.send_keys(text)

    def press(self, key):
        self._driver.actions.sequence("key", "keyboard").send_keys(getattr(Keys, key.upper())).perform()

    def _control(self, index, name):
        found = self.run("return control(...argument)", [index, name])
        assert found, f"Nothing named {name!r} is on the screen."
        return found
