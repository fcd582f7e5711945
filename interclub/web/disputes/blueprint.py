from flask import Blueprint

blueprint = Blueprint("disputes", __name__)
