"""The Settings page as a test drives it."""

from playwright.sync_api import expect

from thumbtally.model.permissions import Scope


class SettingsPage:
    def __init__(self, board):
        self.board, self.page = board, board.page
        self.menu = self.page.get_by_role("navigation", name="Settings").get_by_role("link")
        self.section = self.page.locator(".settings")
        self.dialog = self.page.get_by_role("alertdialog")
        self.form = self.section.locator("form")

    def visit(self, key, section):
        self.board.visit(key, f"page=settings&section={section}")
        self.loaded()

    def loaded(self):
        expect(self.section.get_by_role("heading", level=2)).to_be_visible()
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def button(self, name):
        return self.section.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.section.get_by_label(label, exact=True)

    def entry(self, name):
        return self.section.get_by_role("listitem").filter(has=self.page.get_by_text(name, exact=True))

    def says(self, words):
        expect(self.section.get_by_role("status").filter(has_text=words)).to_be_visible()

    def tab_to(self, target):
        """Fails if the keyboard cannot reach it."""
        expect(target).to_be_visible()
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not lead to {target}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def requests(self, method, path):
        """A list that grows with each such request from here on."""
        made = []
        self.page.on("request", lambda sent: sent.method == method and path in sent.url and made.append(sent))
        return made

    def kept(self):
        """All that the browser keeps of this tab, as text."""
        return self.page.evaluate(
            """JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie, document.title, history.state,
                               navigation.entries().map(entry => entry.url)])"""
        )

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")


def key_with(tenant, *scopes):
    return tenant.stack.services.keys.create(tenant.name, frozenset(map(Scope, scopes)))[1]
