"""Whose history a command uses."""

import argparse
from pathlib import Path

from trainer.base.folders import data_folder
from trainer.profile.people import Profiles


def profile_folder(args: argparse.Namespace) -> Path:
    return Profiles(data_folder(args.data_dir)).folder_of(args.profile)
