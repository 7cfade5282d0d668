"""Pickles of the first release name the places by this module."""

from oarlock._backends.places import *  # noqa: F403
